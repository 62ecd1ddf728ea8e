#pragma once

#include "assignment/grade.h"
#include "base/buffer.h"

enum { GRADEBOOK_LIMIT_BYTES = 16 << 20 };

/*
 * Appends to `out` a copy of a gradebook's CSV in which only one column's cells have changed: that
 * with the heading `column` or, if it is NULL, the assignment's. Does no I/O.
 *
 * Returns {column, filled, missing: [names], unmatched: [users], changed: [{user, name, old, new}],
 * review: [{user, name, code, message}], warnings: [sentences]}, or NULL with the error.
 */
json_t *gradebook_fill(const char *bytes, size_t length, const struct grade_list *grades,
                       const char *column, struct buffer *out, struct error *error);

/*
 * The same for the comments in Moodle's worksheet; `comments` has a line of text for each user.
 * Returns {filled, kept: [names]}: a comment that a person wrote is kept.
 */
json_t *gradebook_fill_comments(const char *bytes, size_t length, const struct grade_list *grades,
                                const json_t *comments, struct buffer *out, struct error *error);

/*
 * A new object: for each user in Moodle's worksheet, "2 days late" or null. Empty for other files.
 */
json_t *gradebook_read_lateness(const char *bytes, size_t length, const struct grade_list *grades,
                                struct error *error);

/* A new object: when Moodle's worksheet says that each user's work came in. Or NULL. */
json_t *gradebook_read_times(const char *bytes, size_t length, const struct grade_list *grades,
                             const char *zone, struct error *error);
