#pragma once

#include "views/screen/class_status.h"
#include "views/screen/screen.h"

/* Everyone at a glance, a row each. All zeros shows the first rows, with the first one chosen. */
struct class_screen {
    int scroll;
    int rows;         /* how many fitted in the last frame */
    char chosen[256]; /* a user, since rows change places; "" until a key has chosen one */
};

/* `warning`, unless NULL, takes the place of the totals. */
void class_screen_draw(struct class_screen *table, const struct class_status *status,
                       const struct screen *screen, const char *warning);

/* Moves the choice, if the key is one for that. Any key settles `chosen`. */
void class_screen_press(struct class_screen *table, const struct class_status *status, int key);
