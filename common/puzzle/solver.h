#pragma once

#include "puzzle/distance.h"
#include "puzzle/rules.h"

/* The error code for a question that no theorem answers and no search can reach. */
#define SOLVER_BEYOND_SEARCH "beyond-search"

/* One call of the recursion. */
struct solver_call {
    int smallest, largest; /* the disks to carry */
    int source, target;    /* -1 where they are not one tower */
    unsigned spares;       /* a bit for each other peg that may be used */
};

struct solver_listener {
    /* Each move says its disk. Returns false to stop. */
    bool (*on_moves)(void *context, const struct move *moves, size_t count);
    /* Optional, as a pair. */
    void (*enter)(void *context, const struct solver_call *call);
    void (*leave)(void *context);
    void *context;
};

/* The search that the start of this puzzle needs; NULL where a theorem does, or nothing will. */
struct search *solver_search(const struct puzzle *puzzle);

/* The length of the solution, or a SOLVER_BEYOND_SEARCH error. The rest need it to be known. */
bool solver_measure(const struct puzzle *puzzle, const struct search *search,
                    struct distance *length, struct error *error);

/* False where the solution comes from the search, and so has no calls. */
bool solver_is_recursive(const struct puzzle *puzzle, const struct search *search);

/* Gives a shortest (or best known) solution, in constant memory. */
void solver_run(const struct puzzle *puzzle, const struct search *search,
                const struct solver_listener *listener);

/* The same moves by the classic rule, without recursion. Needs puzzle_is_classic(). */
void solver_run_iterative(const struct puzzle *puzzle, const struct solver_listener *listener);

/* Move `step` (from 1) of solver_run() and the board after it, without the moves before. */
void solver_seek(const struct puzzle *puzzle, const struct search *search, count_t step,
                 struct move *move, struct board *board);
