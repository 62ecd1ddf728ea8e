#pragma once

#include "puzzle/count.h"
#include "puzzle/puzzle.h"

/* The fewest moves between two boards of a three-peg puzzle, in time linear in the disks. */
count_t three_pegs_distance(const struct puzzle *puzzle, const struct board *start,
                            const struct board *goal);
