#pragma once

#include "judge/stored_answer.h"
#include "judge/test_set.h"

/*
 * If a failing program makes the same moves whatever its input, judges it at the size that those
 * moves show. Otherwise NULL. The size is only a lower bound if that test ran away unsolved.
 */
struct test_run *fixed_size_judge(const struct test_set *set, struct test_context *context);

/* The report of a group for which fixed_size_judge() gave `own`. */
struct report fixed_size_report(const struct test_run *own, bool any_size,
                                enum stored_answer stored);
