#include "puzzle/recording.h"

#include <string.h>

enum { RING = RECORDING_OPENING_MOVES };

void recording_hear(void *context, const struct move *moves, const uint64_t *lines, size_t count)
{
    (void)lines;
    struct recording *recording = context;
    while (count > 0) {
        size_t at = recording->count % RING, part = count < RING - at ? count : RING - at;
        memcpy(recording->latest + at, moves, part * sizeof *moves);
        if (recording->count < RECORDING_OPENING_MOVES)
            memcpy(recording->opening + at, moves, part * sizeof *moves);
        recording->count += part;
        moves += part;
        count -= part;
    }
}

static void excerpt_opening(const struct recording *recording, const struct report *report,
                            uint64_t end, struct excerpt *excerpt)
{
    excerpt->count = (size_t)count_min(end, EXCERPT_MOVES);
    excerpt->skipped = end - excerpt->count;
    excerpt->start = report->puzzle.start;
    for (uint64_t i = 0; i < excerpt->skipped; i++)
        board_shift(&excerpt->start, recording->opening[i].from, recording->opening[i].to);
    memcpy(excerpt->moves, recording->opening + excerpt->skipped,
           excerpt->count * sizeof(struct move));
}

static void excerpt_ending(const struct recording *recording, const struct report *report,
                           struct excerpt *excerpt)
{
    bool kept = recording->count >= report->moves &&
                recording->count - report->moves + EXCERPT_MOVES <= RING;
    excerpt->count = kept ? EXCERPT_MOVES : 0;
    excerpt->skipped = report->moves - excerpt->count;
    excerpt->start = report->position;
    for (size_t i = excerpt->count; i-- > 0;) {
        excerpt->moves[i] = recording->latest[(excerpt->skipped + i) % RING];
        board_shift(&excerpt->start, excerpt->moves[i].to, excerpt->moves[i].from);
    }
}

void recording_excerpt(const struct recording *recording, const struct report *report,
                       struct excerpt *excerpt)
{
    uint64_t end = report->moves;
    if (report->first_wasted && report->verdict != VERDICT_ILLEGAL) {
        uint64_t centred = report->first_wasted + EXCERPT_MOVES / 2;
        end = (uint64_t)count_min(end, centred > EXCERPT_MOVES ? centred : EXCERPT_MOVES);
    }
    if (end <= count_min(recording->count, RECORDING_OPENING_MOVES))
        excerpt_opening(recording, report, end, excerpt);
    else
        excerpt_ending(recording, report, excerpt);
}
