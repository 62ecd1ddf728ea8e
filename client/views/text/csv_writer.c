#include "views/text/csv_writer.h"

#include <stdio.h>
#include <string.h>

#include "base/escape.h"
#include "wire/value.h"

static void begin_cell(struct csv_writer *csv)
{
    if (csv->in_row)
        buffer_append_string(&csv->text, ",");
    csv->in_row = true;
}

static bool could_start_formula(const char *text)
{
    text += strspn(text, " \"");
    return *text && strchr("=+-@\t\r", *text);
}

void csv_writer_add_text(struct csv_writer *csv, const char *text)
{
    struct buffer cell = {0};
    for (const char *at = text; *at; at++) {
        /* Where lists are separated by ';', a spreadsheet starts a new cell there. */
        if ((at == text || strchr(";\t\n", at[-1])) && could_start_formula(at))
            buffer_append_string(&cell, "'");
        buffer_append(&cell, at, 1);
    }
    begin_cell(csv);
    escape_csv(&csv->text, buffer_string(&cell), ",;\t", false);
    buffer_deinit(&cell);
}

void csv_writer_add_number(struct csv_writer *csv, double number)
{
    begin_cell(csv);
    buffer_printf(&csv->text, "%.12g", number);
}

void csv_writer_add_field(struct csv_writer *csv, const json_t *object, const char *key)
{
    if (json_is_number(json_object_get(object, key)))
        csv_writer_add_number(csv, value_number(object, key));
    else
        csv_writer_add_text(csv, value_text(object, key));
}

void csv_writer_end_row(struct csv_writer *csv)
{
    buffer_append_string(&csv->text, "\r\n");
    csv->in_row = false;
}

void csv_writer_add_headings(struct csv_writer *csv, const char *headings)
{
    begin_cell(csv);
    buffer_append_string(&csv->text, headings);
}

void csv_writer_finish(struct csv_writer *csv)
{
    /* Excel needs the mark to read UTF-8, and scripts are better off without it: only if needed. */
    const char *text = buffer_string(&csv->text), *at = text;
    while (*at && (unsigned char)*at < 0x80)
        at++;
    printf("%s%s", *at ? "\xEF\xBB\xBF" : "", text);
    buffer_deinit(&csv->text);
}
