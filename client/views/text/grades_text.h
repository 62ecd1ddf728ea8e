#pragma once

#include <jansson.h>

/* A class's grades, as `hanoi grades --json` has them, on stdout. */

void grades_text_print_table(const json_t *all_grades);

/* A row for each reason to review a grade. */
void grades_text_print_review(const json_t *all_grades);

/* Each grade needs its `result`, for the points of each group. */
void grades_text_print_csv(const json_t *all_grades);
