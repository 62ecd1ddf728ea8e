#pragma once

#include <jansson.h>
#include <stdio.h>

#include "views/text/csv_writer.h"

/*
 * What `check` prints of many answers. A row is {id, path, line} with a report's fields or with
 * `error`. A summary is what accuracy_encode() gives.
 */

enum { ANSWERS_TEXT_SIZE = 512 };

/* Such as "q7 (line 3)", or a file's path. Returns `text`. */
char *answers_text_name(const json_t *row, bool with_path, char text[ANSWERS_TEXT_SIZE]);

/* One line, and one more for each reason to review it. */
void answers_text_print_row(const json_t *row, bool with_path);
void answers_text_print_error(FILE *out, const json_t *row, bool with_path);

void answers_text_begin_csv(struct csv_writer *csv);
void answers_text_add_csv(struct csv_writer *csv, const json_t *row);

/* The share solved, of a summary or of one of its sizes, such as "62.5%". Returns `text`. */
char *answers_text_share(const json_t *counts, char text[ANSWERS_TEXT_SIZE]);

/* The cells of a size's row in the table. All but the last are numbers. */
enum { ANSWERS_TEXT_COLUMNS = 7 };
void answers_text_cells(const json_t *size, char cells[ANSWERS_TEXT_COLUMNS][ANSWERS_TEXT_SIZE]);

/* A new array of sentences on what the table leaves out, or may have wrong. */
json_t *answers_text_notes(const json_t *summary);

void answers_text_print_summary(const json_t *summary);
void answers_text_print_summary_csv(const json_t *summary);
