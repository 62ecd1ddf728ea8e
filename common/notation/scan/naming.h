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
