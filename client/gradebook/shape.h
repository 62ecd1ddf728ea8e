#pragma once

#include "gradebook/headings.h"

/* Knows a site's file, in any language, by the order of its columns and by what they hold. */

/* How strongly the rows below say that this one is the headings. Below 0 if it is a student's. */
int shape_score_headings(const struct csv *csv, size_t row);

/* Sets the kind and the row of points, and gives roles to the columns that the shape explains. */
void shape_find(struct headings *book);

/* The "(4711)" or "(Real)" that ends a heading; or the heading's end. */
const char *shape_find_suffix(const char *heading);

/* Whether a heading ends in an assignment's number, as Canvas's do. */
bool shape_has_number(const char *heading);

/* What follows the "Assignment: " of a heading in Moodle's export; or the whole heading. */
const char *shape_skip_module(const char *heading);
