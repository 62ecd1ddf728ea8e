#pragma once

#include "trial.h"

/* Tests as they appear in a job's result. Each is a new reference. */

json_t *record_trial(const struct trial *trial, const struct plan *plan);
json_t *record_skipped(const struct puzzle *puzzle, const struct trial *runaway,
                       const struct plan *plan);

/* Drops details until a group fits the room for that many tests, whatever other groups take. */
void record_fit(json_t *group, int test_count);
