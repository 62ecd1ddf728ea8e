#pragma once

#include "notation/scan/glyph.h"

enum { TOTALS_KEPT = 8, TOTAL_TEXT_SIZE = 120 };

/* What shows that a number is the total, from the weakest sign to the strongest. */
enum total_sign {
    TOTAL_AFTER_DISKS, /* "Disks: 7", where a prompt may have left the line open */
    TOTAL_AMONG_WORDS, /* "done in 7" */
    TOTAL_LABELLED,    /* "Answer: 7" */
    TOTAL_ALONE,
    TOTAL_NAMED, /* "7 moves" */
};

/* A line that says how many moves there are. */
struct total {
    uint64_t line;
    uint64_t moves_before;
    uint32_t value;
    enum total_sign sign;
    bool may_be_size; /* nothing but its value could tell it from the number of disks */
    char text[TOTAL_TEXT_SIZE];
};

/* The totals before the first move and after the latest. All zeros is none. */
struct totals {
    size_t count;
    struct total list[TOTALS_KEPT];
    bool is_running; /* some stand between moves, so they count up or down */
};

/* Reads the value and the sign of a text's total. It also takes signs weaker than TOTAL_ALONE. */
bool totals_read_loosely(struct span text, struct total *total);

/* Finds the other number where a text offers two, as in "7 or 8". */
bool totals_find_rival(struct span text, uint32_t value, uint32_t *rival);

/* Keeps the total that the text states, if any. Returns whether it states one. */
bool totals_note(struct totals *totals, struct span text, uint64_t moves_before);

/* A total that contradicts the moves of a whole text, or NULL. */
const struct total *totals_find_wrong(const struct totals *totals, uint64_t moves, int disks);
