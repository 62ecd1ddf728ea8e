#pragma once

#include <stdio.h>

#include "puzzle/labels.h"
#include "puzzle/puzzle.h"

enum board_text_style {
    BOARD_TEXT_FITTING, /* art where there is room, else a grid */
    BOARD_TEXT_ART,
    BOARD_TEXT_GRID,
    BOARD_TEXT_STACKS,
};

/* How to draw the boards of one puzzle. */
struct board_text {
    enum board_text_style style;
    struct labels labels;
};

/* NULL gives BOARD_TEXT_FITTING. */
bool board_text_parse_style(const char *name, enum board_text_style *style, struct error *error);

void board_text_draw(const struct board_text *drawing, const struct puzzle *puzzle,
                     const struct board *board, FILE *out);
