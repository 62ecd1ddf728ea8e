#pragma once

#include "notation/scan/names.h"

/* How the moves of a sample use each word of a list of names. */
struct usage {
    size_t times[NAMES_MOST];
    int first_source;
};

/*
 * Keeps the words that the moves use, and gives each its peg: by the alphabet, by meaning, or
 * failing those by a guess that the first move leaves the peg that holds the tower on `board`.
 */
void mapping_settle(struct names *names, const struct usage *usage, const struct puzzle *puzzle,
                    const struct board *board);
