#pragma once

#include "judge/test_run.h"

/* One run with all of a plan's tests as its cases, divided into an answer for each. */
struct case_run;

struct case_run *case_run_new(struct test_context *context);
void case_run_free(struct case_run *run); /* takes NULL too */

/* How many cases can be judged: all, or up to the one that a crash or a limit is laid to. */
int case_run_count(const struct case_run *run);

/* Judges one of them. The test borrows from the run. */
struct test_run *case_run_judge(const struct case_run *run, int index,
                                const struct reading *reading, struct test_context *context);
