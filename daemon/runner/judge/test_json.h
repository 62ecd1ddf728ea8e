#pragma once

#include "judge/test_run.h"

/* Tests as they appear in a job's result. Each is a new reference. */

json_t *test_json_encode(const struct test_run *test, const struct plan *plan);
json_t *test_json_skipped(const struct puzzle *puzzle, const struct test_run *runaway,
                          const struct plan *plan);

/* Drops details until a group fits the room for that many tests, whatever other groups take. */
void test_json_fit(json_t *group, int test_count);
