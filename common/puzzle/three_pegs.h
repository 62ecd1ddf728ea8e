#pragma once

#include "puzzle/count.h"
#include "puzzle/puzzle.h"

/* The fewest moves between two boards of a three-peg puzzle, in time linear in the disks. */
count_t three_pegs_distance(const struct puzzle *puzzle, const struct board *start,
                            const struct board *goal);

/* How a shortest way takes the largest misplaced disk home: straight, or by the third peg. */
struct three_pegs_plan {
    int disk;
    int hops;
    int pegs[3]; /* where it starts, and where each hop ends */
};

/* The boards must differ. */
struct three_pegs_plan three_pegs_plan(const struct puzzle *puzzle, const struct board *start,
                                       const struct board *goal);
