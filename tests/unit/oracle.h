#pragma once

#include "puzzle/puzzle.h"

/* Brute force over positions as strings of pegs. It shares no theory or code with the product. */

int oracle_position_count(int pegs, int disks);

/* The position with that index, as letters. */
void oracle_position(int index, int pegs, int disks, char text[POSITION_SIZE]);
int oracle_index(const char *position, int pegs);

/* Makes a move on a position if it is legal. `allow` is a list such as "AB,BC". */
bool oracle_move(char *position, const char *allow, int from, int to);

/* The distance from `start` to each position, by index. The caller frees it. */
int *oracle_distances(const char *start, int pegs, const char *allow);

/* Writes the list of moves that the bits of `arcs` choose from all possible ones. */
void oracle_allow(uint64_t arcs, int pegs, char text[ALLOW_TEXT_SIZE]);
