#pragma once

#include "base/buffer.h"
#include "notation/memo.h"

/* How many of the smallest disks a transfer carries. */
enum { SHORTCUT_DISKS = 12 };

/*
 * Nearly all of a long optimal solution is the same few transfers of a small tower, so their text
 * is compared whole and never read. All zeros is a shortcut that knows none.
 */
struct shortcut {
    struct buffer texts[3][3]; /* by source and target; empty if the memo lacks a line */
    size_t memo_count;         /* the size of the memo that they were written from */
    int from, to;              /* the transfer being compared */
    size_t held;               /* how many of its bytes have come, but are not played yet */
};

void shortcut_deinit(struct shortcut *shortcut);

/*
 * Takes the text from `at` on for as long as it is the transfer that is due, and returns where it
 * stopped. A whole transfer is played and counted in `line`; part of one is held. Unless it holds
 * some already, call it only where the memo could play the next line.
 */
const char *shortcut_play(struct shortcut *shortcut, const struct memo *memo, const char *at,
                          const char *end, struct player *player, uint64_t *line);

/* Gives back the text that is held, to be read plainly. It lasts until the next shortcut_play(). */
const char *shortcut_release(struct shortcut *shortcut, size_t *length);
