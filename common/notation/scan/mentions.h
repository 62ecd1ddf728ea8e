#pragma once

#include "notation/scan/names.h"

/* What a piece of text says about pegs. */
struct mentions {
    struct span text;
    uint64_t key;  /* its words alone, because boards vary in everything else */
    int count;     /* of the times that it names a peg */
    unsigned pegs; /* a bit for each that it names */
    int other_numbers;
    bool has_words;
    int letters;   /* outside the names of pegs */
    bool in_order; /* the pegs come as A, B, C */
    int first_peg, second_peg;
    struct span link; /* between the first two mentions */
    bool numbers_a_disk;
    bool has_negative;
};

struct mentions mentions_find(const struct names *names, struct span text);
