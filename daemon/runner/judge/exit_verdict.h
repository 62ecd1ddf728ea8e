#pragma once

#include "judge/test_run.h"

/* What the way that a run ended means for its verdict. */

/* The program chose to end, with whatever status, so its last line is whole. */
bool exit_verdict_finished(const struct execution *execution);

bool exit_verdict_exceeded_limit(const struct execution *execution);

/* Overrules the text's verdict with a limit or a crash, or adds a note. `illegal` stands. */
void exit_verdict_weigh(const struct execution *execution, const struct test_context *context,
                        struct report *report);

/* Drops the note that an ending was excused, which would mislead beside another test's crash. */
void exit_verdict_forget_excuse(struct report *report);
