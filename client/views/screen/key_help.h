#pragma once

#include "views/screen/screen.h"

/* What the keys do. Lists of these end with an empty entry. */
struct key_help {
    const char *keys;
    const char *label; /* for the bottom row; NULL to leave it out there */
    const char *help;
};

/* On the last row of the area. If they do not all fit, the last ones do. */
void key_help_draw_bar(const struct key_help *key_help, const struct screen *screen,
                       struct area area);

/* The rules and every key, in place of the board. */
void key_help_draw_page(const struct key_help *key_help, const struct screen *screen,
                        struct area area);
