#pragma once

#include <jansson.h>
#include <stdio.h>

#include "base/buffer.h"

/* CSV that a spreadsheet opens as it was meant. All zeros is empty. */
struct csv_writer {
    struct buffer text;
    bool in_row;
    FILE *earlier_rows; /* the rows before `text`, or NULL */
    bool needs_bom;
};

/* Text that a spreadsheet would take for a formula gets an apostrophe in front. */
void csv_writer_add_text(struct csv_writer *csv, const char *text);
void csv_writer_add_number(struct csv_writer *csv, double number);

/* A number or a text from an object; anything else leaves the cell empty. */
void csv_writer_add_field(struct csv_writer *csv, const json_t *object, const char *key);
void csv_writer_end_row(struct csv_writer *csv);

/* Cells that need no quoting, from a list separated by commas. */
void csv_writer_add_headings(struct csv_writer *csv, const char *headings);

/* Moves a long table to a temporary file. Only its end tells whether it starts with a mark. */
void csv_writer_limit_memory(struct csv_writer *csv);

/* Prints it to stdout and releases it. False, with errno, only if that file's rows were lost. */
bool csv_writer_finish(struct csv_writer *csv);
