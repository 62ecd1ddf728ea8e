#pragma once

#include <jansson.h>

#include "base/buffer.h"

/* CSV that a spreadsheet opens as it was meant. All zeros is empty. */
struct csv {
    struct buffer text;
    bool in_row;
};

/* Text that a spreadsheet would take for a formula gets an apostrophe in front. */
void csv_add_text(struct csv *csv, const char *text);
void csv_add_number(struct csv *csv, double number);

/* A number or a text from an object; anything else leaves the cell empty. */
void csv_add_field(struct csv *csv, const json_t *object, const char *key);
void csv_end_row(struct csv *csv);

/* A whole row, from a list separated by commas. */
void csv_add_headings(struct csv *csv, const char *headings);

/* Prints it to stdout and releases it. */
void csv_finish(struct csv *csv);
