#pragma once

#include "base/error.h"
#include "views/text/terminal.h"

/* Aligned columns, filled a cell at a time from left to right. Cells are cleaned for printing. */
struct table {
    const char *alignment; /* 'l' or 'r' for each column */
    struct table_cell *cells;
    size_t count;
    size_t capacity;
};

/* `headings` is a list separated by commas. */
void table_init(struct table *table, const char *alignment, const char *headings);
void table_add(struct table *table, const char *format, ...) PRINTF_LIKE(2);

/* Colours the cell that was added last. */
void table_tone(struct table *table, enum tone tone);

/* Prints the table to stdout and releases it. */
void table_finish(struct table *table);
