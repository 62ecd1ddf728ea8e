#pragma once

#include "judge/case_run.h"

/* A plan's tests so far, smallest first, all read in one way. All zeros is an empty set. */
struct test_set {
    int count;
    struct test_run *tests[MAX_TESTS];
    struct reading *reading;        /* NULL until one is learnt */
    struct test_run *unscored;      /* a run that was made only to learn from, or NULL */
    struct case_run *cases;         /* the run that the tests share, or NULL */
    const struct test_set *earlier; /* that of the last group with like puzzles, or NULL */
    enum mistake mistake;           /* that of the smallest failure's diagnosis */
};

void test_set_deinit(struct test_set *set);

/*
 * False if that was the plan's last test, or if it exceeded a limit or ended a shared run. A test
 * of moves, other than the first, may be deferred until learn_reading().
 */
bool test_set_run_next(struct test_set *set, struct test_context *context);

/* Judges a test again, by the set's reading. */
void test_set_judge_again(struct test_set *set, int index, struct test_context *context);

/* The set's tests that were run, then its unscored run, then all those of earlier sets; or NULL. */
const struct test_run *test_set_known_run(const struct test_set *set, int index);

/* Adds the tests that were not run. */
void test_set_skip_rest(struct test_set *set, const struct plan *plan);

/* The smallest, or NULL. */
struct test_run *test_set_first_failure(const struct test_set *set);

/* The last test that was not skipped. There must be one. */
const struct test_run *test_set_largest_run(const struct test_set *set);

int test_set_count_passed(const struct test_set *set);

/* True if every test failed without a single move. */
bool test_set_got_nowhere(const struct test_set *set);

/* The report of the smallest failure, if there is one, with the reviews of all the tests. */
struct report test_set_summarize(const struct test_set *set);

/* exit_verdict_forget_excuse() for every test. */
void test_set_forget_excuses(struct test_set *set);
