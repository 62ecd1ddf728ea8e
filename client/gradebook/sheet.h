#pragma once

#include "base/buffer.h"

/* A CSV file's cells and where each is in its bytes, so that one can change and the rest stay. */

struct sheet_cell {
    size_t start, end; /* with its quotes */
    size_t text;       /* an offset into the sheet's texts */
    bool quoted;
};

struct sheet_row {
    size_t first; /* an index into the sheet's cells */
    size_t width; /* at least 1 */
};

struct sheet {
    const char *bytes;
    size_t length;
    const char *encoding; /* as iconv names it; UTF-16LE or UTF-16BE, but not UTF-16 */
    char delimiter;       /* a "sep=" line overrules it */

    struct sheet_cell *cells;
    struct sheet_row *rows;
    size_t cell_count, row_count;
    struct buffer texts;
};

/* Set the first four fields and zero the rest. Deinit whether or not it succeeds. */
bool sheet_parse(struct sheet *sheet, size_t most_rows, struct error *error);
void sheet_deinit(struct sheet *sheet);

/* Clean UTF-8 without quotes or spaces around it, and "" for a cell that is not there. */
const char *sheet_text(const struct sheet *sheet, size_t row, size_t column);

/* The width of a row without the empty cells at its end. */
size_t sheet_used_width(const struct sheet *sheet, size_t row);

/* Reads a cell such as 12.5 or 12,5. */
bool sheet_to_number(const char *text, double *number);

/* '.' or ',', as the sheet's own numbers have it. */
char sheet_decimal_mark(const struct sheet *sheet);

/* Copies the file with `texts[row]` in that column, for each row where it is not NULL. */
bool sheet_write(const struct sheet *sheet, size_t column, char *const *texts, struct buffer *out,
                 struct error *error);
