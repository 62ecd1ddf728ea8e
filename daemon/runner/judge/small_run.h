#pragma once

#include "judge/parameter_roles.h"
#include "judge/test_set.h"

/* How far a function got in a small run, from the worst. */
enum small_run_outcome {
    SMALL_RUN_NOT_CALLED, /* which is our failure */
    SMALL_RUN_WANTS_INPUT,
    SMALL_RUN_BROKE, /* by a crash or a limit, before it had shown two moves */
    SMALL_RUN_SILENT,
    SMALL_RUN_TEXT, /* it shows something, but not two moves that can be read */
    SMALL_RUN_MOVES,
    SMALL_RUN_SOLVED, /* it carries the tower to some other peg */
};

struct small_run {
    enum small_run_outcome outcome;
    bool always_breaks; /* in every form, with no order of pegs left to try */
    uint64_t moves;
    char reason[REPORT_TEXT_SIZE]; /* why it was not called */
    char text[REPORT_TEXT_SIZE];   /* how its answer begins */
};

/*
 * Completes the call by small runs: the form of its pegs, where its answer is, and any roles that
 * are still open. The context must have that call.
 */
struct small_run small_run_complete_call(struct parameter_roles *roles,
                                         struct test_context *context);

/* The caller's reason, which points into the run, if it could not make the call. Otherwise NULL. */
const char *small_run_failure_to_call(struct test_run *test);

/* If a passing function fails between other pegs, that run. Otherwise NULL. */
struct test_run *small_run_other_pegs(const struct test_set *set, struct test_context *context);
