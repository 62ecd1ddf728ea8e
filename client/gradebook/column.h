#pragma once

#include "assignment/grade.h"
#include "gradebook/headings.h"

struct column {
    size_t index;
    const char *heading;
    bool is_new;
    bool is_guess;           /* its heading may be about something else, such as "HW1 Quiz" */
    const char *passed_over; /* the heading of one that fits, but takes no points; or NULL */
};

/* Where the grades go: under the heading `wanted` or, if that is NULL, the assignment's. */
bool column_choose(struct column *column, const struct headings *book,
                   const struct grade_list *grades, const char *wanted, struct error *error);

/* Sets an error that asks for --column, and returns false. */
bool column_refuse_guess(const struct column *column, const char *why, struct error *error);
