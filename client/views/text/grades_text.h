#pragma once

#include <jansson.h>

/* A class's grades, as `hanoi grades --json` has them, on stdout. */

void grades_text_print_table(const json_t *all_grades);
void grades_text_print_csv(const json_t *all_grades);
