#pragma once

#include "base/buffer.h"
#include "puzzle/labels.h"
#include "puzzle/rules.h"

/* A board as SVG, whose disks and arrow page.js can move. */
struct diagram {
    const struct puzzle *puzzle;
    const struct labels *labels;
    struct board board;
    const struct move *next; /* drawn as an arrow, unless NULL */
    const char *tone;        /* the class of that move */
};

void diagram_add(struct buffer *out, const struct diagram *diagram);

/* The disk that a move claims, or else would lift. 0 if there is no one such disk. */
int diagram_disk_of(const struct board *board, struct move move);
