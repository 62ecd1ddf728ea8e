#pragma once

#include "notation/scan/names.h"
#include "notation/scan/sample.h"

enum { NAMING_GUESSES = 6 };

/* One supposition about what a sample calls the pegs. */
struct naming {
    struct names names;
    bool absolute;   /* each name already has its peg */
    bool discovered; /* nothing but their repetition suggests these words */
};

/* Lists the suppositions, the most usual first, and returns how many there are. */
int naming_suggest(const struct sample *sample, int pegs, struct naming out[NAMING_GUESSES]);

/* How the moves of a sample use each word of a list of names. */
struct usage {
    size_t times[NAMES_MOST];
    int first_source;
};

/*
 * Keeps the words that the moves use, and gives each its peg: by meaning, by the alphabet, or
 * failing those by a guess that the first move leaves the peg that holds the tower on `board`.
 */
void naming_assign_pegs(struct names *names, const struct usage *usage, const struct puzzle *puzzle,
                        const struct board *board);

/* "None" is no peg, even if it stands wherever one of them should. */
void naming_refuse_unfilled(struct names *names);
