#pragma once

#include "base/buffer.h"
#include "notation/fast/line_cache.h"

/* How many of the smallest disks a transfer carries. */
enum { BLOCK_MATCH_DISKS = 12 };

/*
 * Nearly all of a long optimal solution is the same few transfers of a small tower, so their text
 * is compared whole and never read. All zeros is a block match that knows none.
 */
struct block_match {
    struct buffer texts[3][3]; /* by source and target; empty if the line cache lacks a line */
    size_t line_cache_count;   /* the size of the line cache that they were written from */
    int from, to;              /* the transfer being compared */
    size_t held;               /* how many of its bytes have come, but are not played yet */
};

void block_match_deinit(struct block_match *block_match);

/*
 * Takes the text from `at` on for as long as it is the transfer that is due, and returns where it
 * stopped. A whole transfer is played and counted in `line`; part of one is held. Unless it holds
 * some already, call it only where the line cache could play the next line.
 */
const char *block_match_play(struct block_match *block_match, const struct line_cache *cache,
                             const char *at, const char *end, struct move_sink *sink,
                             uint64_t *line);

/*
 * Gives back the text that is held, to be read plainly. It lasts until the next block_match_play().
 */
const char *block_match_release(struct block_match *block_match, size_t *length);
