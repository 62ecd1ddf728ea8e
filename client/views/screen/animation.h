#pragma once

#include "puzzle/rules.h"
#include "views/screen/board_layout.h"

enum { ANIMATION_USUAL_MS = 280, ANIMATION_FRAME_MS = 16 };

/*
 * A disk on its way. It is only a way to draw a move that has been made already, so nothing waits
 * for it, and the next one may replace it. All zeros is no flight.
 */
struct animation {
    int from, to;
    bool lifted; /* it starts above `from`, not on it */
    uint64_t start_ms, end_ms;
};

struct animation animation_begin(struct move move, int duration_ms);
bool animation_is_running(const struct animation *animation, uint64_t now_ms);

/* Where the disk is while the flight is on. `board` is the one after the move. */
struct spot animation_spot(const struct animation *animation, const struct board_layout *layout,
                           const struct board *board, uint64_t now_ms);
