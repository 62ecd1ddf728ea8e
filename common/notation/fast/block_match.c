/*
 * A transfer's text is put together from lines that the line cache knows, so where the input equals
 * it, the line cache would have played exactly these moves. Anything else goes back to the plain
 * path.
 */
#include "notation/fast/block_match.h"

#include <string.h>

#include "base/memory.h"

enum { PERIOD = 1 << BLOCK_MATCH_DISKS }; /* a transfer, and the move of a larger disk */

_Static_assert(PERIOD % MOVE_SINK_BATCH == 0, "transfers start between batches");

/* The line cache's line for each move. Disk 0 has the lines that name none. */
struct move_lines {
    const struct line_cache *cache;
    const struct line_cache_slot *lines[BLOCK_MATCH_DISKS + 1][3][3];
};

void block_match_deinit(struct block_match *block_match)
{
    for (int route = 0; route < 9; route++)
        buffer_deinit(&block_match->texts[route / 3][route % 3]);
}

static void collect_lines(struct move_lines *known)
{
    const struct line_cache_slot *slots = known->cache->slots;
    for (const struct line_cache_slot *slot = slots; slot < slots + LENGTH_OF(known->cache->slots);
         slot++) {
        struct move move = slot->move;
        if (slot->kind == LINE_CACHE_MOVE && !move.several && move.disk <= BLOCK_MATCH_DISKS &&
            move.from < 3 && move.to < 3)
            known->lines[move.disk][move.from][move.to] = slot;
    }
}

static bool write_transfer(struct buffer *out, const struct move_lines *known, int disks, int from,
                           int to)
{
    if (disks == 0)
        return true;
    const struct line_cache_slot *line =
        known->lines[known->lines[disks][from][to] ? disks : 0][from][to];
    if (!line || !write_transfer(out, known, disks - 1, from, 3 - from - to))
        return false;
    buffer_append(out, known->cache->texts[line->entry], line->length);
    return write_transfer(out, known, disks - 1, 3 - from - to, to);
}

static void write_missing_texts(struct block_match *block_match, const struct line_cache *cache)
{
    struct move_lines known = {.cache = cache};
    collect_lines(&known);
    for (int route = 0; route < 9; route++) {
        int from = route / 3, to = route % 3;
        struct buffer *text = &block_match->texts[from][to];
        if (from != to && !text->length &&
            !write_transfer(text, &known, BLOCK_MATCH_DISKS, from, to))
            text->length = 0;
    }
    block_match->line_cache_count = cache->count;
}

/* The peg that holds the small tower, if a transfer may start here, or else -1. */
static int source_of_transfer(const struct move_sink *sink)
{
    const struct referee *referee = &sink->referee;
    if (move_sink_total(sink) % PERIOD || !move_sink_may_skip(sink) || referee->puzzle.pegs != 3 ||
        referee->puzzle.disks < BLOCK_MATCH_DISKS || !puzzle_allows_all(&referee->puzzle))
        return -1;
    struct board small = board_smallest(&referee->board, BLOCK_MATCH_DISKS);
    return board_tower_peg(&small);
}

/* How many bytes continue the transfer: all that it or the input has left, or none. */
static size_t compare(const struct block_match *block_match, const char *at, const char *end)
{
    const struct buffer *text = &block_match->texts[block_match->from][block_match->to];
    size_t length = (size_t)count_min(text->length - block_match->held, (size_t)(end - at));
    return length && memcmp(at, text->data + block_match->held, length) == 0 ? length : 0;
}

static size_t begin(struct block_match *block_match, const struct line_cache *cache, const char *at,
                    const char *end, const struct move_sink *sink)
{
    size_t same = 0;
    block_match->from = source_of_transfer(sink);
    if (block_match->from >= 0 && block_match->line_cache_count != cache->count)
        write_missing_texts(block_match, cache);
    for (int turn = 1; turn <= 2 && block_match->from >= 0 && !same; turn++) {
        block_match->to = (block_match->from + turn) % 3;
        same = compare(block_match, at, end);
    }
    return same;
}

const char *block_match_play(struct block_match *block_match, const struct line_cache *cache,
                             const char *at, const char *end, struct move_sink *sink,
                             uint64_t *line)
{
    size_t same = block_match->held ? compare(block_match, at, end)
                                    : begin(block_match, cache, at, end, sink);
    if (!same)
        return at;
    block_match->held += same;
    if (block_match->held == block_match->texts[block_match->from][block_match->to].length &&
        move_sink_transfer(sink, BLOCK_MATCH_DISKS, block_match->from, block_match->to)) {
        block_match->held = 0;
        *line += PERIOD - 1;
    }
    return at + same;
}

const char *block_match_release(struct block_match *block_match, size_t *length)
{
    *length = block_match->held;
    block_match->held = 0;
    return *length ? block_match->texts[block_match->from][block_match->to].data : "";
}
