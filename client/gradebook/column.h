#pragma once

#include <jansson.h>

#include "gradebook/register.h"

struct column {
    size_t index;
    const char *heading;
    bool is_new;
};

/* Where the grades go: under the heading `wanted` or, if that is NULL, the assignment's. */
bool column_choose(struct column *column, const struct class_register *book, const json_t *grades,
                   const char *wanted, struct error *error);
