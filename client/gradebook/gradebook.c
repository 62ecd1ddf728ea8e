#include "gradebook/gradebook.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "gradebook/column.h"
#include "gradebook/match.h"
#include "text/encoding.h"

struct request {
    const char *bytes;
    size_t length;
    const struct grade_list *grades;
    const char *column;
};

struct filling {
    struct headings book;
    struct column column;
    char decimal_mark;
    char **texts; /* for each row, what goes in the column, or NULL */
    size_t filled, replaced;
    json_t *missing, *unmatched, *warnings;
};

#define warn(filling, ...) json_array_append_new((filling)->warnings, json_sprintf(__VA_ARGS__))

static char *format_number(const struct filling *filling, double number)
{
    char *text = memory_printf("%.12g", number), *point = strchr(text, '.');
    if (point)
        *point = filling->decimal_mark;
    return text;
}

static void fill_cell(struct filling *filling, size_t row, const struct grade *grade)
{
    const char *old = csv_text(&filling->book.csv, row, filling->column.index);
    if (strcmp(old, "EX") == 0) {
        warn(filling, "%s is excused, and stays so.", grade->student.user);
        return;
    }
    char *text = format_number(filling, grade->counted.result.score);
    double before, after;
    bool same = csv_to_number(old, &before) && csv_to_number(text, &after) && before == after;
    filling->filled++;
    filling->replaced += !same && *old && strcmp(old, "-") != 0;
    if (same)
        free(text);
    else
        filling->texts[row] = text;
}

static void fill_students(struct filling *filling, const struct grade_list *grades)
{
    const struct headings *book = &filling->book;
    const struct grade **by_row = match_rows(book, grades, filling->unmatched, filling->warnings);
    for (size_t row = 0; row < book->csv.row_count; row++) {
        if (by_row[row]) {
            fill_cell(filling, row, by_row[row]);
        } else if (headings_is_student(book, row)) {
            char *label = headings_label(book, row);
            json_array_append_new(filling->missing, json_string(label));
            free(label);
        }
    }
    free(by_row);
    if (filling->replaced > 0)
        warn(filling, "Replaced %zu earlier grade%s.", filling->replaced,
             text_plural(filling->replaced));
}

/* Every row that is not blank gets the new cell, since importers want rows of one width. */
static void start_column(struct filling *filling, double possible)
{
    const struct headings *book = &filling->book;
    filling->texts[book->heading_row] = memory_printf("%s", filling->column.heading);
    if (book->points_row != HEADINGS_NONE)
        filling->texts[book->points_row] = format_number(filling, possible);
    for (size_t row = book->heading_row; row < book->csv.row_count; row++)
        if (!filling->texts[row] && book->csv.rows[row].width <= filling->column.index &&
            csv_used_width(&book->csv, row) > 0)
            filling->texts[row] = memory_string("", 0);
    warn(filling, "There was no column for it, so one was added.");
}

static void check_points(struct filling *filling, double possible)
{
    const struct headings *book = &filling->book;
    const char *text = csv_text(&book->csv, book->points_row, filling->column.index);
    for (size_t row = book->heading_row + 1;
         !*text && book->kind == HEADINGS_WORKSHEET && row < book->csv.row_count; row++)
        text = headings_text(book, row, ROLE_MAXIMUM);
    double theirs;
    if (csv_to_number(text, &theirs) && (theirs > possible + 0.005 || theirs < possible - 0.005))
        warn(filling,
             "The column is out of %g points, but the assignment is out of %g. The scores "
             "were not scaled.",
             theirs, possible);
}

static json_t *fill(struct filling *filling, const struct grade_list *grades, struct buffer *out,
                    struct error *error)
{
    const struct csv *csv = &filling->book.csv;
    json_auto_t *missing = json_array(), *unmatched = json_array(), *warnings = json_array();
    filling->missing = missing;
    filling->unmatched = unmatched;
    filling->warnings = warnings;
    filling->decimal_mark = csv_decimal_mark(csv);
    filling->texts = memory_new(csv->row_count, sizeof *filling->texts);
    fill_students(filling, grades);
    (filling->column.is_new ? start_column : check_points)(filling, grades->possible);
    bool written = csv_write(csv, filling->column.index, filling->texts, out, error);
    for (size_t row = 0; row < csv->row_count; row++)
        free(filling->texts[row]);
    free(filling->texts);
    if (!written)
        return NULL;
    return json_pack("{ss sI sO sO sO}", "column", filling->column.heading, "filled",
                     (json_int_t)filling->filled, "missing", missing, "unmatched", unmatched,
                     "warnings", warnings);
}

static json_t *fill_as(const struct request *request, const char *encoding, struct buffer *out,
                       struct error *error)
{
    struct filling filling = {0};
    json_t *result = NULL;
    if (headings_init(&filling.book, request->bytes, request->length, encoding, error) &&
        column_choose(&filling.column, &filling.book, request->grades, request->column, error))
        result = fill(&filling, request->grades, out, error);
    headings_deinit(&filling.book);
    return result;
}

/* How much of what we know is found in the file when it is read that way. -1 if it cannot be. */
static json_int_t score_encoding(const struct request *request, const char *encoding)
{
    struct headings book;
    struct column column;
    struct error error;
    json_int_t score = -1;
    if (headings_init(&book, request->bytes, request->length, encoding, &error)) {
        const struct grade_list *grades = request->grades;
        json_auto_t *unmatched = json_array(), *warnings = json_array();
        free(match_rows(&book, grades, unmatched, warnings));
        score = (json_int_t)(grades->count - json_array_size(unmatched)) +
                (column_choose(&column, &book, request->grades, request->column, &error) &&
                 !column.is_new);
    }
    headings_deinit(&book);
    return score;
}

/* A few names are too little to detect, so a page in which more students are found wins. */
static const char *find_encoding(const struct request *request, char detected[ENCODING_SIZE])
{
    const char *best = encoding_detect(request->bytes, request->length, detected);
    if (encoding_unit_size(encoding_form_of(best)) == 2 ||
        text_is_utf8(request->bytes, request->length))
        return best;
    json_int_t best_score = score_encoding(request, best);
    for (const char *const *page = encoding_code_pages; *page; page++) {
        json_int_t score = score_encoding(request, *page);
        if (score > best_score) {
            best_score = score;
            best = *page;
        }
    }
    return best;
}

static bool starts_with(const char *bytes, size_t length, const char *mark)
{
    return length >= strlen(mark) && memcmp(bytes, mark, strlen(mark)) == 0;
}

/* Even UTF-16 text never has three zero bytes in a row. */
static bool check_is_text(const char *bytes, size_t length, struct error *error)
{
    if (length == 0)
        return error_set(error, "gradebook", "the file is empty");
    if (length > GRADEBOOK_LIMIT_BYTES)
        return error_set(error, "limit", "a gradebook may be at most %d MiB",
                         GRADEBOOK_LIMIT_BYTES >> 20);
    if (starts_with(bytes, length, "PK\3\4") || starts_with(bytes, length, "\xD0\xCF\x11\xE0"))
        return error_set(
            error, "gradebook",
            "this is a workbook, such as .xlsx, .xls or .ods; save or export it as CSV");
    if (starts_with(bytes, length, "%PDF") || memmem(bytes, length, "\0\0\0", 3))
        return error_set(error, "gradebook", "this is not CSV text; save or export it as CSV");
    return true;
}

json_t *gradebook_fill(const char *bytes, size_t length, const struct grade_list *grades,
                       const char *column, struct buffer *out, struct error *error)
{
    if (column && !text_is_utf8(column, strlen(column))) {
        error_set(error, ERROR_USAGE, "the column's heading is not UTF-8");
        return NULL;
    }
    char detected[ENCODING_SIZE];
    struct request request = {bytes, length, grades, column};
    return check_is_text(bytes, length, error)
               ? fill_as(&request, find_encoding(&request, detected), out, error)
               : NULL;
}
