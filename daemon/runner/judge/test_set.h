#pragma once

#include "judge/test_run.h"

/* A plan's tests, all read in one way. */
struct test_set {
    int count; /* fewer than planned if the last one ran away */
    struct test_run *tests[MAX_DISKS];
    struct reading *reading; /* NULL if no test showed a move */
};

void test_set_init(struct test_set *set, struct test_context *context);
void test_set_deinit(struct test_set *set);

/* The smallest, or NULL. */
struct test_run *test_set_first_failure(const struct test_set *set);

/* True if every test would pass with a tower on any other peg for its goal. */
bool test_set_passes_to_any(const struct test_set *set, struct test_context *context);
