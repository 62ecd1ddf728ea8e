#pragma once

#include "assignment/grade.h"
#include "gradebook/headings.h"

/*
 * Finds each grade's row, or a group's rows. Returns a new array with, for each row, its element of
 * `grades` or NULL. Appends to `unmatched` the users with work or a score but no row, and to
 * `warnings` why, if they had one that was in doubt.
 */
const struct grade **match_rows(const struct headings *book, const struct grade_list *grades,
                                json_t *unmatched, json_t *warnings);

/* A new string: the user without the " (SITE_ID)" that tells namesakes apart. */
char *match_name_of(const struct student *student);
