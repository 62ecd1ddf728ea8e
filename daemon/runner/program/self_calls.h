#pragma once

#include "program/outline.h"

/* What the text of a recursive solver plainly shows. A line is 0 where it is not certain. */
struct self_calls {
    const struct function *function; /* NULL unless exactly one function is such a solver */
    int count;                       /* without calls for a fixed number of disks */
    int first_line;
    int last_line;
    int move_line;       /* between two calls */
    int outer_move_line; /* next to two calls, but not between them */
    int base_line;       /* where the size is first tested, before the calls */
    int base_move_line;  /* the first text after that */
    int same_size_line;  /* of a call whose size is not smaller */
    bool reorders_pegs;  /* two calls pass its parameters on, each in another order than its own */
    bool first_keeps_order, last_keeps_order; /* of the three pegs */
    bool has_loop;
};

struct self_calls self_calls_find(const struct outline *outline);

/* The function that is plainly meant to be the solver, if it has no statements. Otherwise NULL. */
const struct function *self_calls_find_empty(const struct outline *outline);

/* Whether any function calls itself. */
bool self_calls_exist(const struct outline *outline);
