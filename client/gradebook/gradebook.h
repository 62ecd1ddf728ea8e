#pragma once

#include "assignment/grade.h"
#include "base/buffer.h"

enum { GRADEBOOK_LIMIT_BYTES = 16 << 20 };

/*
 * Appends to `out` a copy of a gradebook's CSV in which only one column's cells have changed: that
 * with the heading `column` or, if it is NULL, the assignment's. Does no I/O.
 *
 * Returns {column, filled, missing: [names], unmatched: [users], warnings: [sentences]}, or NULL
 * with the error.
 */
json_t *gradebook_fill(const char *bytes, size_t length, const struct grade_list *grades,
                       const char *column, struct buffer *out, struct error *error);
