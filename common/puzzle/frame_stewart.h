#pragma once

#include "puzzle/puzzle.h"

/*
 * The Frame-Stewart method carries a tower when every move is allowed: park some small disks
 * using all the pegs, carry the rest with one peg fewer, and bring the small ones back.
 */

/* True if `board` is a tower, the goal is a tower, and every move is allowed. */
bool frame_stewart_applies(const struct puzzle *puzzle, const struct board *board);

uint64_t frame_stewart_moves(int disks, int pegs);

/* How many small disks to park. */
int frame_stewart_split(int disks, int pegs);

bool frame_stewart_is_proven(int disks, int pegs);
