#pragma once

#include "notation/names.h"
#include "notation/page.h"

enum { VOCABULARY_GUESSES = 6 };

/* One supposition about what a page calls the pegs. */
struct vocabulary {
    struct names names;
    bool absolute;   /* each name already has its peg */
    bool discovered; /* nothing but their repetition suggests these words */
};

/* Lists the suppositions, the most usual first, and returns how many there are. */
int vocabulary_suggest(const struct page *page, int pegs,
                       struct vocabulary out[VOCABULARY_GUESSES]);
