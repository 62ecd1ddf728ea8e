#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/*
 * Lines with a step counter never repeat, but they do once it is blanked out. A counter's `place`
 * says which run of digits in its line it is, from 1.
 */

/* The place of the only number in the line that is `step`, or 0 if there is room for doubt. */
int counter_find(const char *line, size_t length, uint32_t step);

/* Copies the line with one 0 for the counter, and returns the new length, or 0 if it has none. */
size_t counter_blank(const char *line, size_t length, int place, char *out);
