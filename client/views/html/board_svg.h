#pragma once

#include "base/buffer.h"
#include "puzzle/labels.h"
#include "puzzle/rules.h"

/* A board as SVG, whose disks and arrow page.js can move. */
struct board_svg {
    const struct puzzle *puzzle;
    const struct labels *labels;
    struct board board;
    const struct move *next; /* drawn as an arrow, unless NULL */
    const char *tone;        /* the class of that move */
};

void board_svg_add(struct buffer *out, const struct board_svg *svg);

/* The disk that a move claims, or else would lift. 0 if there is no one such disk. */
int board_svg_disk_of(const struct board *board, struct move move);
