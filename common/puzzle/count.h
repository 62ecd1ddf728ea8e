#pragma once

#include <stdbool.h>

/* A number of moves. 128 bits hold every three-peg puzzle of 64 disks; 64 bits do not. */
__extension__ typedef unsigned __int128 count_t;

/* Larger than any real count, and safe to add a few times. */
#define COUNT_UNKNOWN ((count_t)1 << 120)

enum { COUNT_TEXT_SIZE = 40 };

/* Writes the count in decimal and returns where in `text` it starts. */
const char *count_format(count_t count, char text[COUNT_TEXT_SIZE]);

bool count_parse(const char *text, count_t *count);

static inline count_t count_min(count_t a, count_t b)
{
    return a < b ? a : b;
}
