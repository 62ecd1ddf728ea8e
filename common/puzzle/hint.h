#pragma once

#include "puzzle/report.h"

struct hint {
    struct move move; /* with its disk */
    char why[REPORT_TEXT_SIZE];
};

/*
 * The next move of a shortest (or best known) way from `board`. Fails with "solved" at the goal,
 * and with SOLVER_BEYOND_SEARCH. `search` and `labels` may be NULL.
 */
bool hint_find(struct hint *hint, const struct puzzle *puzzle, const struct search *search,
               const struct board *board, const struct labels *labels, struct error *error);
