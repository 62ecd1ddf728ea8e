#pragma once

#include "base/slice.h"

/*
 * Divides the output of one run into an answer for each of its cases. The answers are consecutive,
 * and leave nothing out, so a division cannot hide a fault. It knows nothing of what they mean.
 */

/* How the output for only the first cases compares with that for more of them. */
struct case_split_cut {
    size_t end;        /* of those cases' answers, in the longer output */
    int closing_lines; /* that the shorter one has after them, because its input ended there */
    bool has_number;   /* the answers share a line, on which the shorter has one more number */
};

/* If the output is `count` lines with equally many words, gives where each of them ends. */
bool case_split_by_lines(struct slice output, int count, size_t ends[]);

struct case_split_cut case_split_compare(struct slice longer, struct slice shorter);

/* A last line that answers one more than `count` cases. Its length is 0 if there is none. */
struct slice case_split_find_extra(struct slice output, struct case_split_cut cut, int count);

/* Where a text from `start` ends that has as many words as `model`, or as many lines. */
size_t case_split_by_model(struct slice output, size_t start, bool by_lines, struct slice model);
