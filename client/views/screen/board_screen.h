#pragma once

#include "views/screen/move_input.h"
#include "views/screen/screen.h"

enum { ANIMATION_USUAL_MS = 280, ANIMATION_FRAME_MS = 16 };

/*
 * A disk on its way. It is only a way to draw a move that has been made already, so nothing waits
 * for it, and the next one may replace it. All zeros is no animation.
 */
struct animation {
    int from, to;
    bool lifted; /* it starts above `from`, not on it */
    uint64_t start_ms, end_ms;
};

struct animation board_screen_animate(struct move move, int duration_ms);

/* A board as it is drawn, with the disk that is held or on its way. */
struct board_screen {
    struct puzzle puzzle;
    struct board board;
    struct labels labels;
    struct move_input input;
    struct animation animation;
};

/* Returns whether a disk was drawn on its way, so that another frame must follow. */
bool board_screen_draw(const struct board_screen *view, const struct screen *screen,
                       struct area area);
