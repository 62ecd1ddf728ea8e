#pragma once

#include "puzzle/puzzle.h"
#include "views/screen/screen.h"

struct spot {
    int row, column;
};

/* Where the parts of a board go on the screen. */
struct board_layout {
    int disks, pegs;
    int left;   /* the first peg's share starts here */
    int share;  /* the columns that each peg has */
    int reach;  /* of the largest disk, on each side of its peg */
    int lane;   /* the row along which disks travel */
    int levels; /* the rows of a peg */
    int base;   /* the row under them; the pegs' names and the goal come next */
};

/* False if the area is too small for any picture. */
bool board_layout_init(struct board_layout *layout, const struct puzzle *puzzle, struct area area);

int board_layout_column(const struct board_layout *layout, int peg);
int board_layout_reach(const struct board_layout *layout, int disk);

/* The place of the top disk of a stack of that height. */
struct spot board_layout_top(const struct board_layout *layout, int peg, int height);
