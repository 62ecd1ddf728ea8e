#pragma once

#include <jansson.h>

/* A class's grades, as `hanoi grades --json` has them, on stdout. */

void roll_print_table(const json_t *roll);
void roll_print_csv(const json_t *roll);

/* What gradebook_fill() did to the file at `path`. */
void roll_print_filling(const json_t *filling, const char *path);
