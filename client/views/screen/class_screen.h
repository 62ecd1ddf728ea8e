#pragma once

#include "views/screen/class_status.h"
#include "views/screen/screen.h"

/* Everyone at a glance, a row each. All zeros shows the first rows. */
struct class_screen {
    int scroll;
    int rows; /* how many fitted in the last frame */
};

/* `warning`, unless NULL, takes the place of the totals. */
void class_screen_draw(struct class_screen *table, const struct class_status *status,
                       const struct screen *screen, const char *warning);

/* Scrolls, if the key is one for that. */
void class_screen_press(struct class_screen *table, int key);
