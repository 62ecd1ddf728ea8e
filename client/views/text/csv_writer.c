#include "views/text/csv_writer.h"

#include <stdio.h>
#include <string.h>

#include "base/escape.h"
#include "wire/value.h"

enum { HELD_BYTES = 64 << 10 };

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

/* Excel needs the mark to read UTF-8, and scripts are better off without it: only if needed. */
static void look_for_unicode(struct csv_writer *csv)
{
    for (size_t i = 0; i < csv->text.length; i++)
        csv->needs_bom |= (unsigned char)csv->text.data[i] >= 0x80;
}

void csv_writer_limit_memory(struct csv_writer *csv)
{
    if (csv->text.length < HELD_BYTES || !(csv->earlier_rows || (csv->earlier_rows = tmpfile())))
        return;
    look_for_unicode(csv);
    fwrite(csv->text.data, 1, csv->text.length, csv->earlier_rows);
    csv->text.length = 0;
}

static bool print_earlier_rows(FILE *earlier_rows)
{
    char bytes[HELD_BYTES];
    bool kept = !ferror(earlier_rows) && fseek(earlier_rows, 0, SEEK_SET) == 0;
    for (size_t got; kept && (got = fread(bytes, 1, sizeof bytes, earlier_rows)) > 0;)
        fwrite(bytes, 1, got, stdout);
    kept &= !ferror(earlier_rows);
    return fclose(earlier_rows) == 0 && kept;
}

bool csv_writer_finish(struct csv_writer *csv)
{
    look_for_unicode(csv);
    fputs(csv->needs_bom ? "\xEF\xBB\xBF" : "", stdout);
    bool whole = !csv->earlier_rows || print_earlier_rows(csv->earlier_rows);
    if (whole)
        fputs(buffer_string(&csv->text), stdout);
    buffer_deinit(&csv->text);
    return whole;
}
