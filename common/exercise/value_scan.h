#pragma once

#include "base/slice.h"
#include "puzzle/labels.h"

/* Finds the numbers and the names of pegs in a text, and passes over the words around them. */

enum { MOST_VALUES = 256 };

struct value {
    char *text;    /* one spelling for all: 1023 for 1,023, for 1023.0 and for 1.023E3 */
    uint64_t line; /* from 1 */
    bool is_peg;
    bool is_aside; /* part of a formula, a time or the number of a case */
};

/* A text's last values. */
struct value_scan {
    size_t count;
    struct value values[MOST_VALUES];
};

struct value_scan_options {
    const struct labels *labels; /* NULL to take numbers only */
    int pegs;
    bool has_position; /* so a word such as AAB is one value, and not three */
    size_t wanted;     /* how many are asked for, so that lists and asides can be left out; or 0 */
};

void value_scan_init(struct value_scan *scan, struct slice text,
                     const struct value_scan_options *options);
void value_scan_deinit(struct value_scan *scan);
