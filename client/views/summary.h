#pragma once

#include <jansson.h>

#include "views/picture.h"

/* A report for a person, on stdout. */

/* The board, if the report has one. */
void summary_print_board(const json_t *report, const struct picture *picture);

/* The verdict's own line, with the place of a fault. */
void summary_print_verdict(const json_t *report);

/* The first wasted move, the probable bug, how the text was read, and the notes. */
void summary_print_details(const json_t *report);

/* The verdict, the board where it helps, and the details. */
void summary_print(const json_t *report, const struct picture *picture);

/* A session: its name and puzzle, board, verdict and counters. */
void summary_print_session(const json_t *report, const struct picture *picture);

/* "3 disks, A to C", with whatever else is unusual. Returns `text`. */
char *summary_describe_puzzle(const json_t *report, const struct labels *labels, char *text,
                              size_t size);
