#include "views/screen/timeline.h"

#include <assert.h>

#include "puzzle/solver.h"

void timeline_deinit(struct timeline *timeline)
{
    json_decref(timeline->report);
    buffer_deinit(&timeline->packed);
    search_free(timeline->search);
}

void timeline_add(struct timeline *timeline, const struct move *moves, size_t count)
{
    char *packed = buffer_reserve(&timeline->packed, count);
    for (size_t i = 0; i < count; i++)
        packed[i] = (char)move_pack(moves[i]);
    timeline->packed.length += count;
}

static struct move recorded(const struct timeline *timeline, count_t step)
{
    return move_unpack((uint8_t)timeline->packed.data[step - timeline->first - 1]);
}

void timeline_finish(struct timeline *timeline, const struct board *start, count_t skipped)
{
    struct board board = timeline->board = *start;
    timeline->at = timeline->first = timeline->last = skipped;
    for (; timeline->last - skipped < timeline->packed.length; timeline->last++) {
        struct move move = recorded(timeline, timeline->last + 1);
        if (rules_check(&timeline->puzzle, &board, move))
            break;
        board_shift(&board, move.from, move.to);
    }
}

static void seek_recorded(struct timeline *timeline, count_t step)
{
    while (timeline->at < step) {
        struct move move = recorded(timeline, ++timeline->at);
        board_shift(&timeline->board, move.from, move.to);
    }
    while (timeline->at > step) {
        struct move move = recorded(timeline, timeline->at--);
        board_shift(&timeline->board, move.to, move.from);
    }
}

void timeline_seek(struct timeline *timeline, count_t step)
{
    struct move move;
    step = step < timeline->first ? timeline->first : count_min(step, timeline->last);
    if (!timeline->is_solution)
        seek_recorded(timeline, step);
    else if (step > 0)
        solver_seek(&timeline->puzzle, timeline->search, step, &move, &timeline->board);
    else
        timeline->board = timeline->puzzle.start;
    timeline->at = step;
}

struct move timeline_latest(const struct timeline *timeline)
{
    struct move move;
    struct board board;
    assert(timeline->at > timeline->first);
    if (timeline->is_solution)
        solver_seek(&timeline->puzzle, timeline->search, timeline->at, &move, &board);
    else
        move = recorded(timeline, timeline->at);
    move.disk = (uint8_t)board_top(&timeline->board, move.to);
    return move;
}
