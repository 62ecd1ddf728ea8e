#pragma once

#include "base/slice.h"
#include "exercise/plan.h"

/*
 * The outputs of the teacher's program that `expect-from` names. They are held in an object of
 * {data}, under a key that stands for one program with one input.
 */

/* For all the tests of one job. They travel with its result, which must fit in a message too. */
enum { LIMIT_EXPECTED_BYTES = 768 << 10 };

/* Appends what the teacher's program gets on stdin for a test. */
void expected_input(const struct plan *plan, const struct puzzle *puzzle, struct buffer *out);

/* The output for a test, as a string of raw bytes; NULL if the plan does not have it. */
const json_t *expected_find(const struct plan *plan, const struct puzzle *puzzle);

/* That output, or "". With cases, the test's own part of the output for them all. */
struct slice expected_answer(const struct plan *plan, const struct puzzle *puzzle);

/* A new array with the key of each test of a plan. It is empty without `expect-from`. */
json_t *expected_keys(const json_t *settings);

size_t expected_count_bytes(const json_t *outputs);
