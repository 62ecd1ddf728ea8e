#pragma once

#include "views/game/screen.h"

/* What the keys do. Lists of these end with an empty entry. */
struct legend {
    const char *keys;
    const char *brief; /* for the bottom row; NULL to leave it out there */
    const char *help;
};

/* On the last row of the area. If they do not all fit, the last ones do. */
void legend_draw_bar(const struct legend *legend, const struct screen *screen, struct area area);

/* The rules and every key, in place of the board. */
void legend_draw_help(const struct legend *legend, const struct screen *screen, struct area area);
