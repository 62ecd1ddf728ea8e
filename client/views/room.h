#pragma once

#include "seating.h"
#include "views/game/screen.h"

/* Everyone at a glance, a row each. All zeros shows the first rows. */
struct room {
    int scroll;
    int rows; /* how many fitted in the last frame */
};

/* `warning`, unless NULL, takes the place of the totals. */
void room_draw(struct room *room, const struct seating *seating, const struct screen *screen,
               const char *warning);

/* Scrolls, if the key is one for that. */
void room_press(struct room *room, int key);
