#pragma once

#include "exercise/plan.h"

/* The setting `cases`: all of a plan's tests go into one run. case_split.h divides its output. */

enum { CASES_OUTPUT_BYTES = 128 << 20 }; /* the most that a run may print, since it is all kept */

/* Refuses tests that cannot share a run, with ERROR_USAGE. */
bool cases_check(const struct plan *plan, struct error *error);

/* Appends the stdin of a run with these tests. Without the setting, give only one. */
void cases_input(const struct plan *plan, const struct puzzle *puzzles, int count,
                 struct buffer *out);

/* For a run with all the tests. */
uint64_t cases_output_limit(const struct plan *plan);
