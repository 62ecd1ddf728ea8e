#pragma once

#include "puzzle/count.h"
#include "puzzle/puzzle.h"
#include "puzzle/search.h"

struct distance {
    count_t moves; /* COUNT_UNKNOWN where we have neither a theorem, a search nor a conjecture */
    bool proven;   /* false for a best known count, and for an unknown one */
};

/* The fewest moves from a board to the puzzle's goal. `search` may be NULL. */
struct distance distance_to_goal(const struct puzzle *puzzle, const struct search *search,
                                 const struct board *board);

/* True if distance_to_goal() is proven for every board. */
bool distance_is_total(const struct puzzle *puzzle, const struct search *search);
