#pragma once

#include "assignment/grade.h"
#include "gradebook/headings.h"

struct column {
    size_t index;
    const char *heading;
    bool is_new;
};

/* Where the grades go: under the heading `wanted` or, if that is NULL, the assignment's. */
bool column_choose(struct column *column, const struct headings *book,
                   const struct grade_list *grades, const char *wanted, struct error *error);
