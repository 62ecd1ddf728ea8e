#pragma once

#include "notation/read/totals.h"
#include "notation/setup.h"

/* The numbers that may be the total, after the same number of moves. */
struct total_list {
    size_t count;
    struct total items[TOTALS_KEPT];
};

/* Holds a text to --total. All zeros but for `place` is a text with no total yet. */
struct asked_total {
    enum total_place place;
    uint64_t count;           /* of the pieces of text that may be the total */
    struct total_list before; /* the first move */
    struct total_list latest; /* after some move */
    uint64_t counted;         /* the latest move after which its own number was printed */
};

/* Keeps the total that the text may state. Returns whether it may state one. */
bool asked_total_note(struct asked_total *asked, struct span text, uint64_t moves_before,
                      bool beside_move);

/* Overrules a solution whose total is missing, misplaced or wrong. `moves` were read in all. */
void asked_total_judge(const struct asked_total *asked, uint64_t moves, struct report *report);
