#pragma once

#include "trial.h"

/* What the way that a run ended means for its verdict. */

/* The program chose to end, with whatever status, so its last line is whole. */
bool conduct_finished(const struct run *run);

bool conduct_passed_limit(const struct run *run);

/* Overrules the text's verdict with a limit or a crash, or adds a note. `illegal` stands. */
void conduct_weigh(const struct run *run, const struct bench *bench, struct report *report);
