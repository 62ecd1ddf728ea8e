#pragma once

#include "notation/player.h"

enum { MEMO_LINE = 128, MEMO_SLOT_BITS = 12, MEMO_ENTRIES = 1024 };

enum memo_kind { MEMO_FREE, MEMO_MOVE, MEMO_BLANK, MEMO_COUNTED_MOVE };

struct memo_slot {
    uint64_t key; /* a line of up to 8 bytes itself; a longer line's hash */
    struct move move;
    uint16_t entry; /* where a longer line is kept */
    uint8_t length;
    uint8_t kind;
};

/*
 * The tight matcher. A solution says the same few lines over and over, and a line that was one
 * move and nothing else will be that move again. All zeros is an empty memo.
 */
struct memo {
    size_t count;
    int counter; /* the place of the step counter, in the lines that have one */
    struct memo_slot slots[1 << MEMO_SLOT_BITS];
    char texts[MEMO_ENTRIES][MEMO_LINE];
};

/*
 * Remembers a line, with its line feed, if there is room. `move` is NULL for a blank one. Unless
 * `step` is 0, the line will be known with any other number in the place of that one.
 */
void memo_add(struct memo *memo, const char *line, size_t length, const struct move *move,
              uint32_t step);

/*
 * Plays known lines from `at` on, counting them in `line`, until one is unknown or a batch ends.
 * Returns where it stopped.
 */
const char *memo_play(const struct memo *memo, const char *at, const char *end,
                      struct player *player, uint64_t *line);
