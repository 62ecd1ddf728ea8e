#pragma once

#include "judge/test_set.h"

/* Programs that take their input, or give their answer, in another way than the usual one. */

/*
 * As test_run_new(). If this is the program's first run and shows no answer, it is run in the other
 * ways that it may have been written for. The context's `run_mode` keeps it for all later runs.
 */
struct test_run *run_mode_run_test(struct test_context *context,
                                   const struct judge_options *options);

/* The same choice, before a run that all cases share. */
void run_mode_learn(struct test_context *context);

/* Says so in the smallest failure, if its moves went to stderr. */
void run_mode_explain_stderr(const struct test_set *set, struct test_context *context);
