#pragma once

#include "judge/group.h"

/* Whether the program of a judged group makes its answer by recursion. No failure is an error. */
enum recursion recursion_measure(const struct group_result *result,
                                 const struct test_context *context);

/* Holds a group's `recursive` against what its plan asks. It has the last word on the result. */
void recursion_enforce(struct group_result *result, const struct plan *plan);
