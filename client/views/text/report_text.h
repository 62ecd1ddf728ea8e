#pragma once

#include <jansson.h>

#include "views/text/board_text.h"
#include "views/text/table.h"

/* A report for a person, on stdout. */

/*
 * What every view shows of a report, a result, a group or a grade, or of {error} in place of one.
 * The verdict may also be "error", "skipped", "queued" or "hidden", or else `otherwise`.
 */
const char *report_text_verdict(const json_t *judged, const char *otherwise);
enum tone report_text_tone(const json_t *judged);
const char *report_text_message(const json_t *judged);

/* Adds a cell with that verdict, in its tone. */
void report_text_add_verdict(struct table *table, const json_t *judged);

/* The board, if the report has one. */
void report_text_print_board(const json_t *report, const struct board_text *drawing);

/* The verdict's own line, with the place of a fault. */
void report_text_print_verdict(const json_t *report);

/* A line for each reason to review it. */
void report_text_print_review(const json_t *report, const char *indent);

/* The first wasted move, the probable bug, how the text was read, the notes and the review. */
void report_text_print_details(const json_t *report);

/* For the session of a lab: its place in the set, and after a finish what to do next. */
void report_text_print_lab(const json_t *report);

/* The verdict, the board where it helps, and the details. */
void report_text_print(const json_t *report, const struct board_text *drawing);

/* A session: its name and puzzle, board, verdict and counters. */
void report_text_print_session(const json_t *report, const struct board_text *drawing);

/* "3 disks, A to C", with whatever else is unusual. Returns `text`. */
char *report_text_describe_puzzle(const json_t *report, const struct labels *labels, char *text,
                                  size_t size);

enum { REPORT_TEXT_NAME_SIZE = 40, REPORT_TEXT_PLACE_SIZE = 64 };

/* Whether a test asks for a value, with an input in which its number of disks plays no part. */
bool report_text_has_own_input(const json_t *test);

/* "3 disks", or "input 200" for such a test. Returns `text`. */
char *report_text_name_test(const json_t *test, char text[REPORT_TEXT_NAME_SIZE]);

/* " at move 4 (line 5)", as far as that is known. Returns `text`. */
char *report_text_describe_place(const json_t *report, char text[REPORT_TEXT_PLACE_SIZE]);
