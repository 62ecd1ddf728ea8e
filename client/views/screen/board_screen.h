#pragma once

#include "views/screen/animation.h"
#include "views/screen/move_input.h"

/* A board as it is drawn, with the disk that is held or on its way. */
struct board_screen {
    struct puzzle puzzle;
    struct board board;
    struct labels labels;
    struct move_input input;
    struct animation animation;
};

/* Returns whether a disk was drawn in flight, so that another frame must follow. */
bool board_screen_draw(const struct board_screen *view, const struct screen *screen,
                       struct area area);
