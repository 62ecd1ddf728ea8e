#pragma once

#include "judge/roles.h"
#include "judge/test_set.h"

/* How far a function got in a small run, from the worst. */
enum probe_outcome {
    PROBE_NOT_CALLED, /* which is our failure */
    PROBE_WANTS_INPUT,
    PROBE_BROKE, /* by a crash or a limit, before it had shown two moves */
    PROBE_SILENT,
    PROBE_TEXT, /* it shows something, but not two moves that can be read */
    PROBE_MOVES,
    PROBE_SOLVED, /* it carries the tower to some other peg */
};

struct probe {
    enum probe_outcome outcome;
    uint64_t moves;
    char reason[REPORT_TEXT_SIZE]; /* why it was not called */
    char text[REPORT_TEXT_SIZE];   /* how its answer begins */
};

/*
 * Completes the call by small runs: the form of its pegs, where its answer is, and any roles that
 * are still open. The context must have that call.
 */
struct probe probe_complete(struct roles *roles, struct test_context *context);

/* The caller's reason, which points into the run, if it could not make the call. Otherwise NULL. */
const char *probe_failure_to_call(struct test_run *test);

/* If a passing function fails between other pegs, that run. Otherwise NULL. */
struct test_run *probe_other_pegs(const struct test_set *set, struct test_context *context);
