#pragma once

#include <jansson.h>

#include "views/text/csv_writer.h"

/* Labs for people: where a student is in the set, and their finishes. */

enum { LAB_TEXT_SIZE = 64 };

/* False for the report of somebody else's session, whose reader has no next puzzle to go on to. */
bool lab_text_is_own(const json_t *report);

/* " (puzzle 2 of 5)" for the report of a lab's session, and "" for any other. Returns `text`. */
char *lab_text_describe_place(const json_t *report, char text[LAB_TEXT_SIZE]);

/* "45 s", "3 min 05 s" or "26 h 10 min". Returns `text`. */
char *lab_text_describe_time(json_int_t seconds, char text[LAB_TEXT_SIZE]);

/* What stands in place of a verdict for one of a grade's `puzzles` that has no finish. */
const char *lab_text_describe_unfinished(const json_t *puzzle);

/* A table with a row for each puzzle of each grade. */
void lab_text_print_finishes(const json_t *grades);

/* A reply of lab.get, for its student. */
void lab_text_print_progress(const json_t *progress);

/* The groups of a lab, as `hanoi assignments NAME` shows them. */
void lab_text_print_puzzles(const json_t *assignment);

/* The columns for one puzzle, and a grade's cells for all of them. */
void lab_text_add_csv_headings(struct csv_writer *csv, const char *name);
void lab_text_add_csv_cells(struct csv_writer *csv, const json_t *grade);
