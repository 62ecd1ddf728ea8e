#pragma once

#include <jansson.h>

#include "base/buffer.h"
#include "puzzle/report.h"

/* An attempt or a solution that can be shown at any of its moves. All zeros is empty. */
struct timeline {
    char name[REPORT_TEXT_SIZE];
    json_t *report; /* how it ended */
    struct puzzle puzzle;
    struct labels labels;
    count_t first, last; /* it runs from after move `first` to after move `last` */
    bool ends_in_fault;
    struct move refused; /* the illegal move after the last */

    struct buffer packed; /* the moves, unless they are the solver's */
    bool is_solution;
    struct search *search;

    count_t at;
    struct board board; /* after move `at` */
};

void timeline_deinit(struct timeline *timeline);

/* Adds to the recorded moves. They may include the illegal one. */
void timeline_add(struct timeline *timeline, const struct move *moves, size_t count);

/* Ends the recording, which began at `start` after `skipped` moves, and goes to its beginning. */
void timeline_finish(struct timeline *timeline, const struct board *start, count_t skipped);

/* A step outside the timeline goes to its nearer end. */
void timeline_seek(struct timeline *timeline, count_t step);

/* The move that led to the present board, with its disk. There must be one. */
struct move timeline_latest(const struct timeline *timeline);
