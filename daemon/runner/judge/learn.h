#pragma once

#include "judge/test_set.h"

/* Whether the output of one plan's tests can show how to read that of the other's. */
bool learn_can_share(const struct plan *one, const struct plan *other);

/* No larger test could show more than this one. */
bool learn_is_conclusive(const struct test_run *test);

/* Gives the set its reading, if any run shows one, and judges its tests again by that. */
void learn_reading(struct test_set *set, struct test_context *context);
