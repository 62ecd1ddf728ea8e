#pragma once

#include "judge/test_run.h"

/* Runs and judges a plan's tests. A new reference, or NULL if the context broke. */
json_t *group_judge(struct test_context *context);

/* The result of a group none of whose tests could be run. */
json_t *group_refuse(const struct program_fault *fault, int total);
