#pragma once

#include <jansson.h>

#include "base/buffer.h"

/* Why a program failed: what it printed, the diagnosis with its line, and the fix. */

enum { CAUSE_TEXT_SIZE = 1024 };

/* "line 7", or "cell 3, line 2" if the cell is not 0. Returns `text`. */
char *cause_text_describe_line(json_int_t cell, json_int_t line, char text[CAUSE_TEXT_SIZE]);

/* "hanoi.py", or "cell 3 of hanoi.ipynb", for anything with {file, cell}. Returns `text`. */
char *cause_text_describe_part(const json_t *place, char text[CAUSE_TEXT_SIZE]);

/* "line 7 of hanoi.py", or "" if the diagnosis has no line. Returns `text`. */
char *cause_text_describe_place(const json_t *diagnosis, char text[CAUSE_TEXT_SIZE]);

/* "With that change, all 8 tests pass." Returns `text`. */
char *cause_text_describe_proof(const json_t *fix, char text[CAUSE_TEXT_SIZE]);

/* A row of a diff, or of a piece of source. */
struct cause_row {
    const char *heading; /* its file and cell, if they are not those of the row before; or NULL */
    char mark;           /* '-' or '+' in a diff, '>' at the diagnosis's line, else ' ' */
    json_int_t cell;     /* 0 unless the file is a notebook */
    json_int_t number;   /* 0 for a line that is added */
    const char *text;
};

typedef void cause_text_visitor(void *context, const struct cause_row *row);

/* Visits the rows of a result's fix. */
void cause_text_each_change(const json_t *result, cause_text_visitor *visit, void *context);

/* Visits the rows of a `source` or an `output`, with the line of that number marked. */
void cause_text_each_line(const json_t *piece, json_int_t marked, cause_text_visitor *visit,
                          void *context);

/* Appends a result's fix as a diff or, if it has none, its source with the line marked. */
void cause_text_write_lines(const json_t *result, struct buffer *out);

/* These print to stdout: a test's faulty line beside the right one, and a result's cause. */
void cause_text_print_output(const json_t *test);
void cause_text_print(const json_t *result);
