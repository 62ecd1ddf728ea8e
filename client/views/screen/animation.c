#include "views/screen/animation.h"

#include <stdlib.h>

#include "system/io.h"

enum { ROW_LENGTH = 2 }; /* a cell is about twice as tall as it is wide */

struct animation animation_begin(struct move move, int duration_ms)
{
    uint64_t now = io_now_ms();
    return (struct animation){
        .from = move.from, .to = move.to, .start_ms = now, .end_ms = now + (uint64_t)duration_ms};
}

bool animation_is_running(const struct animation *animation, uint64_t now_ms)
{
    return now_ms < animation->end_ms;
}

/* From 0 to 1, slowly at both ends. */
static double progress(const struct animation *animation, uint64_t now_ms)
{
    double time =
        (double)(now_ms - animation->start_ms) / (double)(animation->end_ms - animation->start_ms);
    return time * time * (3 - 2 * time);
}

struct spot animation_spot(const struct animation *animation, const struct board_layout *layout,
                           const struct board *board, uint64_t now_ms)
{
    struct spot from = board_layout_top(layout, animation->from,
                                        board_height(board, animation->from) + 1),
                to = board_layout_top(layout, animation->to, board_height(board, animation->to));
    int up = animation->lifted ? 0 : ROW_LENGTH * (from.row - layout->lane),
        across = abs(to.column - from.column), down = ROW_LENGTH * (to.row - layout->lane);
    int gone = (int)(progress(animation, now_ms) * (up + across + down + 1));
    if (gone < up)
        return (struct spot){from.row - gone / ROW_LENGTH, from.column};
    gone -= up;
    if (gone < across)
        return (struct spot){layout->lane, from.column + (to.column > from.column ? gone : -gone)};
    return (struct spot){layout->lane + (gone - across) / ROW_LENGTH, to.column};
}
