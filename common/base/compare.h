#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/slice.h"

/* Compares a program's output with the text that was expected. */

enum { COMPARE_QUOTE_SIZE = 96 };

/* Where two texts first differ. The quotes are safe to print, and "" where a text has ended. */
struct difference {
    uint64_t line; /* of the output, from 1 */
    size_t column; /* in characters, from 1; 0 if the quotes are tokens and not lines */
    bool expected_ended, output_ended;
    char expected[COMPARE_QUOTE_SIZE];
    char found[COMPARE_QUOTE_SIZE];
};

/* True if they are the same, but for white space at the ends of lines and after the last line. */
bool compare_exact(struct slice expected, struct slice output, struct difference *difference);

/* True if they have the same tokens, which any white space separates. */
bool compare_tokens(struct slice expected, struct slice output, struct difference *difference);

/* Writes a sentence such as "Line 2 should be `A C`, but it is `A B`. ...". Returns `out`. */
char *compare_describe(const struct difference *difference, char *out, size_t size);
