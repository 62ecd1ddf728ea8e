#pragma once

#include <jansson.h>

#include "base/buffer.h"

/* Assignments for people, on stdout. */

/* Its deadline and points, and for each group exactly what a program gets and must print. */
void assignment_text_print(const json_t *assignment);

/* An array of them, a row for each. */
void assignment_text_print_table(const json_t *assignments);

/*
 * Appends what a group's settings ask beyond the moves, in whole lines: the function, a sample
 * call, where its answer must be, and the rule on recursion. Nothing for a program written in any
 * way.
 */
void assignment_text_write_task(const json_t *settings, struct buffer *out);

#define ASSIGNMENT_TEXT_EXAMPLE_HEADING "The moves A to B, A to C and B to C would be printed as:"

/*
 * Appends those moves as a group's settings want them written, in whole lines. False if the group
 * sets no notation or labels, or wants boards.
 */
bool assignment_text_write_example(const json_t *settings, struct buffer *out);
