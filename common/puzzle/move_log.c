#include "puzzle/move_log.h"

#include <string.h>

enum { RING = MOVE_LOG_OPENING_MOVES };

void move_log_add(void *context, const struct move *moves, const uint64_t *lines, size_t count)
{
    (void)lines;
    struct move_log *log = context;
    while (count > 0) {
        size_t at = log->count % RING, part = count < RING - at ? count : RING - at;
        memcpy(log->latest + at, moves, part * sizeof *moves);
        if (log->count < MOVE_LOG_OPENING_MOVES)
            memcpy(log->opening + at, moves, part * sizeof *moves);
        log->count += part;
        moves += part;
        count -= part;
    }
}

static void excerpt_opening(const struct move_log *log, const struct report *report, uint64_t end,
                            struct excerpt *excerpt)
{
    excerpt->count = (size_t)count_min(end, EXCERPT_MOVES);
    excerpt->skipped = end - excerpt->count;
    excerpt->start = report->puzzle.start;
    for (uint64_t i = 0; i < excerpt->skipped; i++)
        board_shift(&excerpt->start, log->opening[i].from, log->opening[i].to);
    memcpy(excerpt->moves, log->opening + excerpt->skipped, excerpt->count * sizeof(struct move));
}

static void excerpt_ending(const struct move_log *log, const struct report *report,
                           struct excerpt *excerpt)
{
    bool kept = log->count >= report->moves && log->count - report->moves + EXCERPT_MOVES <= RING;
    excerpt->count = kept ? EXCERPT_MOVES : 0;
    excerpt->skipped = report->moves - excerpt->count;
    excerpt->start = report->position;
    for (size_t i = excerpt->count; i-- > 0;) {
        excerpt->moves[i] = log->latest[(excerpt->skipped + i) % RING];
        board_shift(&excerpt->start, excerpt->moves[i].to, excerpt->moves[i].from);
    }
}

void move_log_excerpt(const struct move_log *log, const struct report *report,
                      struct excerpt *excerpt)
{
    uint64_t end = report->moves;
    if (report->first_wasted && report->verdict != VERDICT_ILLEGAL) {
        uint64_t centred = report->first_wasted + EXCERPT_MOVES / 2;
        end = (uint64_t)count_min(end, centred > EXCERPT_MOVES ? centred : EXCERPT_MOVES);
    }
    if (end <= count_min(log->count, MOVE_LOG_OPENING_MOVES))
        excerpt_opening(log, report, end, excerpt);
    else
        excerpt_ending(log, report, excerpt);
}

bool move_log_opens_alike(const struct move_log *a, const struct move_log *b)
{
    uint64_t count = (uint64_t)count_min(count_min(a->count, b->count), MOVE_LOG_OPENING_MOVES);
    for (uint64_t i = 0; i < count; i++)
        if (move_pack(a->opening[i]) != move_pack(b->opening[i]))
            return false;
    return true;
}
