#pragma once

#include "assignment/grade.h"
#include "gradebook/headings.h"

/*
 * Finds each grade's row. Returns a new array with, for each row, its element of `grades` or NULL.
 * Appends to `unmatched` the users with a score and no row, and to `warnings` why, if they had one
 * that was in doubt.
 */
const struct grade **match_rows(const struct headings *book, const struct grade_list *grades,
                                json_t *unmatched, json_t *warnings);
