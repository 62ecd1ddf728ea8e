#pragma once

#include <stdio.h>

#include "puzzle/labels.h"
#include "puzzle/puzzle.h"

enum picture_style {
    PICTURE_FITTING, /* art where there is room, else a grid */
    PICTURE_ART,
    PICTURE_GRID,
    PICTURE_STACKS,
};

/* How to draw the boards of one puzzle. */
struct picture {
    enum picture_style style;
    struct labels labels;
};

/* NULL gives PICTURE_FITTING. */
bool picture_parse_style(const char *name, enum picture_style *style, struct error *error);

void picture_draw(const struct picture *picture, const struct puzzle *puzzle,
                  const struct board *board, FILE *out);
