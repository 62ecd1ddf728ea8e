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
bool distance_is_always_proven(const struct puzzle *puzzle, const struct search *search);

/* The goal to head for: the nearest on three pegs, and otherwise the first. */
struct board distance_nearest_goal(const struct puzzle *puzzle, const struct board *board);

/*
 * A move that shortens the way, with its disk. False at the goal. Needs
 * distance_is_always_proven().
 */
bool distance_next_move(const struct puzzle *puzzle, const struct search *search,
                        const struct board *board, struct move *move);

/* The fewest moves between two boards of a three-peg puzzle, in time linear in the disks. */
count_t distance_on_three_pegs(const struct puzzle *puzzle, const struct board *start,
                               const struct board *goal);

/* Whether a three-peg puzzle has only one shortest solution. */
bool distance_is_unique(const struct puzzle *puzzle);

/* How a shortest way takes the largest misplaced disk home: straight, or by the third peg. */
struct distance_plan {
    int disk;
    int hops;
    int pegs[3]; /* where it starts, and where each hop ends */
};

/* The boards must differ. */
struct distance_plan distance_plan(const struct puzzle *puzzle, const struct board *start,
                                   const struct board *goal);

/* How many small disks the Frame-Stewart method parks while it carries the rest. */
int distance_disks_to_park(int disks, int pegs);
