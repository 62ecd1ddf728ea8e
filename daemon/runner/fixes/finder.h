#pragma once

#include "fixes/candidates.h"
#include "fixes/draft.h"
#include "fixes/routine.h"

/* What each row of the table of rules is given, and where it leaves what it finds. */

/* Candidates are tried from the lowest rank up. */
enum rank {
    RANK_FIRST = -10,   /* other fixes would pass too, but at lines that are not wrong */
    RANK_SURE = 0,      /* right programs are hardly ever written like this */
    RANK_LIKELY = 10,   /* some right programs are */
    RANK_POSSIBLE = 20, /* many are */
    RANK_UNLIKELY = 30,
    RANK_LAST = 50,
};

struct ranked_fix {
    struct fix fix;
    int rank;
};

enum { FINDER_MOST_FIXES = 200 };

struct finder {
    const struct clues *clues;
    const char *messages; /* the verdict, the reason, the errors and the compiler's output */
    const struct student_code *code;
    const struct routine *routine; /* for a row that looks at functions */
    enum mistake mistake;          /* the row's */
    bool has_clue;                 /* the clues point to the row */
    struct draft draft;

    struct ranked_fix *found; /* in order of rank; has room for FINDER_MOST_FIXES */
    size_t count;
};

/* Makes a candidate of the draft, if it changes anything, and empties the draft. */
void finder_offer(struct finder *finder, enum rank rank);

/* The same, with a word for the {} in the mistake's sentence. */
void finder_offer_with(struct finder *finder, enum rank rank, const char *word);
