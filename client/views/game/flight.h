#pragma once

#include "puzzle/rules.h"
#include "views/game/layout.h"

enum { FLIGHT_USUAL_MS = 280, FLIGHT_FRAME_MS = 16 };

/*
 * A disk on its way. It is only a way to draw a move that has been made already, so nothing waits
 * for it, and the next one may replace it. All zeros is no flight.
 */
struct flight {
    int from, to;
    bool lifted; /* it starts above `from`, not on it */
    uint64_t start_ms, end_ms;
};

struct flight flight_begin(struct move move, int duration_ms);
bool flight_is_on(const struct flight *flight, uint64_t now_ms);

/* Where the disk is while the flight is on. `board` is the one after the move. */
struct spot flight_spot(const struct flight *flight, const struct layout *layout,
                        const struct board *board, uint64_t now_ms);
