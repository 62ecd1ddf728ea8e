#pragma once

#include "puzzle/count.h"
#include "puzzle/rules.h"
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

/* The goal to head for: the nearest on three pegs, and otherwise the first. */
struct board distance_nearest_goal(const struct puzzle *puzzle, const struct board *board);

/* A move that shortens the way, with its disk. False at the goal. Needs distance_is_total(). */
bool distance_next_move(const struct puzzle *puzzle, const struct search *search,
                        const struct board *board, struct move *move);
