#pragma once

#include "notation/read/move_sink.h"

enum { LINE_CACHE_LINE = 128, LINE_CACHE_SLOT_BITS = 12, LINE_CACHE_ENTRIES = 1024 };

enum line_cache_kind {
    LINE_CACHE_FREE,
    LINE_CACHE_MOVE,
    LINE_CACHE_BLANK,
    LINE_CACHE_COUNTED_MOVE
};

struct line_cache_slot {
    uint64_t key; /* a line of up to 8 bytes itself; a longer line's hash */
    struct move move;
    uint16_t entry; /* where a longer line is kept */
    uint8_t length;
    uint8_t kind;
};

/*
 * A solution says the same few lines over and over, and a line that was one
 * move and nothing else will be that move again. All zeros is an empty cache.
 */
struct line_cache {
    size_t count;
    int counter; /* the place of the step counter, in the lines that have one */
    struct line_cache_slot slots[1 << LINE_CACHE_SLOT_BITS];
    char texts[LINE_CACHE_ENTRIES][LINE_CACHE_LINE];
};

/*
 * Remembers a line, with its line feed, if there is room. `move` is NULL for a blank one. Unless
 * `step` is 0, the line will be known with any other number in the place of that one.
 */
void line_cache_add(struct line_cache *cache, const char *line, size_t length,
                    const struct move *move, uint32_t step);

/*
 * Plays known lines from `at` on, counting them in `line`, until one is unknown or a batch ends.
 * Returns where it stopped.
 */
const char *line_cache_play(const struct line_cache *cache, const char *at, const char *end,
                            struct move_sink *sink, uint64_t *line);
