/*
 * The file is split before it is decoded, in units of one byte or, for UTF-16, two. That is safe
 * because no code page uses a quote, a line end or a usual delimiter as part of another character.
 */
#include "gradebook/csv.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/escape.h"
#include "base/memory.h"
#include "base/text.h"
#include "text/decoder.h"

enum { END = -1, MOST_CELLS = 2000000, TEXT_SIZE = 4096 };

struct parser {
    struct csv *csv;
    size_t at;
    size_t unit;
    enum encoding_form form;
    struct buffer raw; /* the cell being read, not yet decoded */
    struct buffer line_ends;
    struct decoder *decoder;
    struct error *error;
};

static int peek(const struct parser *parser, size_t ahead)
{
    size_t at = parser->at + ahead * parser->unit;
    if (at + parser->unit > parser->csv->length)
        return END;
    return (int)encoding_unit_at(parser->form, parser->csv->bytes + at);
}

static bool skip(struct parser *parser, int unit)
{
    bool found = peek(parser, 0) == unit;
    parser->at += found ? parser->unit : 0;
    return found;
}

static void keep(struct parser *parser)
{
    buffer_append(&parser->raw, parser->csv->bytes + parser->at, parser->unit);
    parser->at += parser->unit;
}

static bool ends_row(int unit)
{
    return unit == END || unit == '\r' || unit == '\n';
}

/* Passes over a byte order mark, and notes what a "sep=" line says. That line stays a row. */
static void read_preamble(struct parser *parser)
{
    parser->at = encoding_mark_length(parser->csv->bytes, parser->csv->length);
    size_t quote = peek(parser, 0) == '"';
    for (size_t i = 0; i < 4; i++)
        if ((peek(parser, quote + i) | 0x20) != "sep="[i])
            return;
    int delimiter = peek(parser, quote + 4);
    if (delimiter > 0 && delimiter < 0x80 && strchr(",;:|\t", delimiter))
        parser->csv->delimiter = (char)delimiter;
}

static bool read_quoted(struct parser *parser)
{
    while (!skip(parser, '"') || peek(parser, 0) == '"') {
        if (peek(parser, 0) == END)
            return error_set(parser->error, "gradebook",
                             "row %zu has a quotation mark that is never closed",
                             parser->csv->row_count);
        keep(parser);
    }
    return true;
}

static size_t length_of_space(const char *text)
{
    return *text == ' ' ? 1 : strncmp(text, "\u00A0", 2) == 0 ? 2 : 0;
}

static void store_text(struct parser *parser)
{
    /* Line ends after it, so that a broken character cannot run on into the next cell. */
    buffer_append(&parser->raw, parser->line_ends.data, parser->line_ends.length);
    size_t length = parser->raw.length;
    const char *decoded = decoder_convert(parser->decoder, parser->raw.data, &length);
    char clean[TEXT_SIZE];
    const char *start = text_clean(clean, sizeof clean, decoded, length), *end;
    while (length_of_space(start))
        start += length_of_space(start);
    for (const char *at = end = start; *at; at += length_of_space(at) ? length_of_space(at) : 1)
        end = length_of_space(at) ? end : at + 1;
    buffer_append(&parser->csv->texts, start, (size_t)(end - start));
    buffer_append(&parser->csv->texts, "", 1);
    parser->raw.length = 0;
}

/* Makes room for one more. The capacity is implied: it doubles at each power of two. */
static void *grow(void *array, size_t count, size_t size)
{
    return count & (count - 1) ? array : memory_resize(array, count ? 2 * count : 1, size);
}

static bool read_cell(struct parser *parser)
{
    struct csv *csv = parser->csv;
    if (csv->cell_count == MOST_CELLS)
        return error_set(parser->error, "limit", "a gradebook may have at most %d cells",
                         MOST_CELLS);
    while (skip(parser, ' '))
        continue;
    struct csv_cell cell = {.start = parser->at, .text = csv->texts.length};
    cell.quoted = skip(parser, '"');
    if (cell.quoted && !read_quoted(parser))
        return false;
    while (!ends_row(peek(parser, 0)) && peek(parser, 0) != csv->delimiter)
        keep(parser);
    cell.end = parser->at;
    store_text(parser);
    csv->cells = grow(csv->cells, csv->cell_count, sizeof cell);
    csv->cells[csv->cell_count++] = cell;
    return true;
}

static bool read_row(struct parser *parser)
{
    struct csv *csv = parser->csv;
    csv->rows = grow(csv->rows, csv->row_count, sizeof *csv->rows);
    struct csv_row *row = &csv->rows[csv->row_count++];
    *row = (struct csv_row){.first = csv->cell_count};
    do {
        if (!read_cell(parser))
            return false;
        row->width++;
    } while (skip(parser, csv->delimiter));
    skip(parser, '\r');
    skip(parser, '\n');
    return true;
}

bool csv_parse(struct csv *csv, size_t most_rows, struct error *error)
{
    struct parser parser = {
        .csv = csv,
        .unit = encoding_unit_size(encoding_form_of(csv->encoding)),
        .form = encoding_form_of(csv->encoding),
        .decoder = decoder_new(csv->encoding, error),
        .error = error,
    };
    bool going = parser.decoder != NULL;
    encoding_write(csv->encoding, "\n\n\n", 3, &parser.line_ends);
    read_preamble(&parser);
    while (going && csv->row_count < most_rows && peek(&parser, 0) != END)
        going = read_row(&parser);
    decoder_free(parser.decoder);
    buffer_deinit(&parser.raw);
    buffer_deinit(&parser.line_ends);
    return going;
}

void csv_deinit(struct csv *csv)
{
    free(csv->cells);
    free(csv->rows);
    buffer_deinit(&csv->texts);
    *csv = (struct csv){0};
}

const char *csv_text(const struct csv *csv, size_t row, size_t column)
{
    if (row >= csv->row_count || column >= csv->rows[row].width)
        return "";
    return csv->texts.data + csv->cells[csv->rows[row].first + column].text;
}

size_t csv_used_width(const struct csv *csv, size_t row)
{
    size_t width = csv->rows[row].width;
    while (width > 0 && !*csv_text(csv, row, width - 1))
        width--;
    return width;
}

bool csv_to_number(const char *text, double *number)
{
    char copy[TEXT_SIZE], *end, *comma = strchr(text_format(copy, sizeof copy, "%s", text), ',');
    if (comma)
        *comma = '.';
    *number = strtod(copy, &end);
    return end > copy && !*end && !copy[strspn(copy, "0123456789.-")];
}

/* Three digits after the mark prove nothing: it may be there to group thousands. */
static char decimal_mark_of(const char *text)
{
    size_t whole = strspn(text, "0123456789");
    if (whole == 0 || !text[whole])
        return '\0';
    size_t fraction = strspn(text + whole + 1, "0123456789");
    return fraction > 0 && fraction != 3 && !text[whole + 1 + fraction] ? text[whole] : '\0';
}

char csv_decimal_mark(const struct csv *csv, char otherwise)
{
    size_t commas = 0, points = 0;
    for (size_t i = 0; i < csv->cell_count; i++) {
        char mark = decimal_mark_of(csv->texts.data + csv->cells[i].text);
        commas += mark == ',';
        points += mark == '.';
    }
    if (commas + points == 0)
        return otherwise;
    return commas > points ? ',' : '.';
}

/* Copies on from `*copied` to the cell, which a short row must first be given, and replaces it. */
static bool write_cell(const struct csv *csv, const struct csv_row *row, size_t column,
                       const char *text, size_t *copied, struct buffer *out)
{
    bool exists = column < row->width;
    const struct csv_cell *cell = &csv->cells[row->first + (exists ? column : row->width - 1)];
    struct buffer piece = {0};
    for (size_t i = row->width; i <= column; i++)
        buffer_append(&piece, &csv->delimiter, 1);
    escape_csv(&piece, text, (char[]){csv->delimiter, '\0'}, exists && cell->quoted);
    buffer_append(out, csv->bytes + *copied, (exists ? cell->start : cell->end) - *copied);
    *copied = cell->end;
    bool encoded = encoding_write(csv->encoding, piece.data, piece.length, out);
    buffer_deinit(&piece);
    return encoded;
}

bool csv_write(const struct csv *csv, size_t column, char *const *texts, struct buffer *out,
               struct error *error)
{
    if (column >= MOST_CELLS / csv->row_count)
        return error_set(error, "limit", "a gradebook may have at most %d cells", MOST_CELLS);
    size_t copied = 0;
    bool going = true;
    for (size_t i = 0; going && i < csv->row_count; i++)
        going = !texts[i] || write_cell(csv, &csv->rows[i], column, texts[i], &copied, out) ||
                error_set(error, "gradebook", "'%s' cannot be written in this file's encoding, %s",
                          texts[i], csv->encoding);
    buffer_append(out, csv->bytes + copied, csv->length - copied);
    return going;
}
