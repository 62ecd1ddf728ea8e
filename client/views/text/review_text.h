#pragma once

#include <jansson.h>

#include "views/text/csv_writer.h"
#include "views/text/table.h"

/* The `review` of a report, a result or a grade. One that has none counts as clean. */

bool review_text_is_marked(const json_t *reviewed);

/* How many of an array of them are marked. */
size_t review_text_count_marked(const json_t *rows);

/* True if a note says what the review says, so that it need not be shown twice. */
bool review_text_repeats(const json_t *reviewed, const json_t *note);

/* Adds a cell with the codes. */
void review_text_add_codes(struct table *table, const json_t *reviewed);

/* Adds two cells: the codes, and the messages. */
#define REVIEW_TEXT_CSV_HEADINGS "review,review_message"
void review_text_add_csv(struct csv_writer *csv, const json_t *reviewed);

/* A table of an array's reasons, with the field `key` under `heading`. Nothing if all are clean. */
void review_text_print_table(const json_t *rows, const char *heading, const char *key);
