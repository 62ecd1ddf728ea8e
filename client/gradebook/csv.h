#pragma once

#include "base/buffer.h"

/* A CSV file's cells and where each is in its bytes, so that one can change and the rest stay. */

struct csv_cell {
    size_t start, end; /* with its quotes */
    size_t text;       /* an offset into the file's texts */
    bool quoted;
};

struct csv_row {
    size_t first; /* an index into the file's cells */
    size_t width; /* at least 1 */
};

struct csv {
    const char *bytes;
    size_t length;
    const char *encoding; /* as iconv names it; UTF-16LE or UTF-16BE, but not UTF-16 */
    char delimiter;       /* a "sep=" line overrules it */

    struct csv_cell *cells;
    struct csv_row *rows;
    size_t cell_count, row_count;
    struct buffer texts;
};

/* Set the first four fields and zero the rest. Deinit whether or not it succeeds. */
bool csv_parse(struct csv *csv, size_t most_rows, struct error *error);
void csv_deinit(struct csv *csv);

/* Clean UTF-8 without quotes or spaces around it, and "" for a cell that is not there. */
const char *csv_text(const struct csv *csv, size_t row, size_t column);

/* The width of a row without the empty cells at its end. */
size_t csv_used_width(const struct csv *csv, size_t row);

/* Reads a cell such as 12.5 or 12,5. */
bool csv_to_number(const char *text, double *number);

/* '.' or ',', as the file's own numbers have it; `otherwise` if none shows it. */
char csv_decimal_mark(const struct csv *csv, char otherwise);

/* Copies the file with `texts[row]` in that column, for each row where it is not NULL. */
bool csv_write(const struct csv *csv, size_t column, char *const *texts, struct buffer *out,
               struct error *error);
