#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MAX_DISKS = 64, MIN_PEGS = 3, MAX_PEGS = 8, POSITION_SIZE = MAX_DISKS + 1 };

/* Where the disks are. Pegs count from 0 and disks from 1; disk d is bit d - 1 of its peg. */
struct board {
    uint64_t pegs[MAX_PEGS];
};

static inline uint64_t board_disk_bit(int disk)
{
    return UINT64_C(1) << (disk - 1);
}

/* Disks 1 to `disks`. */
static inline uint64_t board_disk_mask(int disks)
{
    return disks >= MAX_DISKS ? UINT64_MAX : (UINT64_C(1) << disks) - 1;
}

/* The top disk of a peg, or 0 if it is empty. */
static inline int board_top(const struct board *board, int peg)
{
    return board->pegs[peg] ? __builtin_ctzll(board->pegs[peg]) + 1 : 0;
}

/* Moves a top disk with no thought for the rules. */
static inline void board_shift(struct board *board, int from, int to)
{
    uint64_t top = board->pegs[from] & -board->pegs[from];
    board->pegs[from] ^= top;
    board->pegs[to] |= top;
}

struct board board_tower(int disks, int peg);
bool board_equal(const struct board *a, const struct board *b);

/* The peg that holds a disk, or -1. */
int board_peg_of(const struct board *board, int disk);

/* The peg that holds every disk, or -1. */
int board_tower_peg(const struct board *board);

int board_height(const struct board *board, int peg);

/* Puts disks 1 to `disks` on one peg, wherever they were. */
void board_gather(struct board *board, int disks, int peg);

/* The board without the disks larger than `disks`. */
struct board board_smallest(const struct board *board, int disks);

/* Writes the position, a peg letter for each disk from the smallest, and returns `text`. */
char *board_format(const struct board *board, char text[POSITION_SIZE]);

/* Reads what board_format() wrote. False on anything else. */
bool board_parse(struct board *board, const char *text);
