#include "views/game/flight.h"

#include <stdlib.h>

#include "system/io.h"

enum { ROW_LENGTH = 2 }; /* a cell is about twice as tall as it is wide */

struct flight flight_begin(struct move move, int duration_ms)
{
    uint64_t now = io_now_ms();
    return (struct flight){
        .from = move.from, .to = move.to, .start_ms = now, .end_ms = now + (uint64_t)duration_ms};
}

bool flight_is_on(const struct flight *flight, uint64_t now_ms)
{
    return now_ms < flight->end_ms;
}

/* From 0 to 1, slowly at both ends. */
static double progress(const struct flight *flight, uint64_t now_ms)
{
    double time = (double)(now_ms - flight->start_ms) / (double)(flight->end_ms - flight->start_ms);
    return time * time * (3 - 2 * time);
}

struct spot flight_spot(const struct flight *flight, const struct layout *layout,
                        const struct board *board, uint64_t now_ms)
{
    struct spot from = layout_top(layout, flight->from, board_height(board, flight->from) + 1),
                to = layout_top(layout, flight->to, board_height(board, flight->to));
    int up = flight->lifted ? 0 : ROW_LENGTH * (from.row - layout->lane),
        across = abs(to.column - from.column), down = ROW_LENGTH * (to.row - layout->lane);
    int gone = (int)(progress(flight, now_ms) * (up + across + down + 1));
    if (gone < up)
        return (struct spot){from.row - gone / ROW_LENGTH, from.column};
    gone -= up;
    if (gone < across)
        return (struct spot){layout->lane, from.column + (to.column > from.column ? gone : -gone)};
    return (struct spot){layout->lane + (gone - across) / ROW_LENGTH, to.column};
}
