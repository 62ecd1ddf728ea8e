#include "views/text/table.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "text/unicode.h"

struct table_cell {
    char *text;
    int width;
    enum tone tone;
};

void table_init(struct table *table, const char *alignment, const char *headings)
{
    *table = (struct table){.alignment = alignment};
    while (*headings) {
        size_t length = strcspn(headings, ",");
        table_add(table, "%.*s", (int)length, headings);
        table_tone(table, TONE_STRONG);
        headings += length + (headings[length] == ',');
    }
}

void table_add(struct table *table, const char *format, ...)
{
    char clean[1024];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(clean, sizeof clean, format, arguments);
    va_end(arguments);

    if (table->count == table->capacity) {
        table->capacity = 2 * table->capacity + 16;
        table->cells = memory_resize(table->cells, table->capacity, sizeof *table->cells);
    }
    table->cells[table->count++] =
        (struct table_cell){.text = memory_strdup(clean), .width = unicode_width(clean)};
}

void table_tone(struct table *table, enum tone tone)
{
    table->cells[table->count - 1].tone = tone;
}

void table_finish(struct table *table)
{
    size_t columns = strlen(table->alignment);
    int *widths = memory_new(columns, sizeof *widths);
    for (size_t i = 0; i < table->count; i++)
        if (table->cells[i].width > widths[i % columns])
            widths[i % columns] = table->cells[i].width;

    int owed = 0; /* spaces are only printed before something, so no line ends in them */
    for (size_t i = 0; i < table->count; i++) {
        const struct table_cell *cell = &table->cells[i];
        int slack = widths[i % columns] - cell->width;
        bool right = table->alignment[i % columns] == 'r';
        owed += right ? slack : 0;
        if (cell->text[0]) {
            printf("%*s", owed, "");
            terminal_print(stdout, cell->tone, cell->text);
            owed = 0;
        }
        owed += (right ? 0 : slack) + 2;
        if (i % columns == columns - 1) {
            putchar('\n');
            owed = 0;
        }
        free(cell->text);
    }
    free(widths);
    free(table->cells);
}
