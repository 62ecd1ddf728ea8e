#include "gradebook/gradebook.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/escape.h"
#include "base/memory.h"
#include "base/slice.h"
#include "base/text.h"
#include "gradebook/column.h"
#include "gradebook/match.h"
#include "gradebook/worksheet.h"
#include "puzzle/review.h"
#include "text/encoding.h"
#include "wire/value.h"

/* Our comments start and end with these, so that a person's are never replaced. */
#define COMMENT_START "Automatic check: "
#define COMMENT_END " (hanoi)"

struct request {
    const char *bytes;
    size_t length;
    const struct grade_list *grades;
    const char *column;
};

/* A gradebook that has been read, with each row's grade. */
struct filling {
    struct headings book;
    char encoding[ENCODING_SIZE];
    const struct grade **by_row;
    struct column column;
    char **texts; /* for each row, what goes in the column, or NULL */
    char decimal_mark;
    size_t filled, agreed;
    json_t *missing, *unmatched, *changed, *review, *warnings;
};

#define warn(filling, ...) json_array_append_new((filling)->warnings, json_sprintf(__VA_ARGS__))

static char *format_number(const struct filling *filling, double number)
{
    char *text = memory_printf("%.12g", number), *point = strchr(text, '.');
    if (point)
        *point = filling->decimal_mark;
    return text;
}

static json_t *label_of(const struct filling *filling, size_t row)
{
    char *label = headings_label(&filling->book, row);
    json_t *text = json_string(label);
    free(label);
    return text;
}

/* "" if it has no grade. */
static const char *old_grade(const struct filling *filling, size_t row)
{
    const char *old = csv_text(&filling->book.csv, row, filling->column.index);
    return strcmp(old, "-") == 0 ? "" : old;
}

static void fill_cell(struct filling *filling, size_t row, const struct grade *grade)
{
    const char *old = old_grade(filling, row);
    if (strcasecmp(old, "EX") == 0 || strcasecmp(old, "excused") == 0) {
        warn(filling, "%s is excused, and stays so.", grade->student.user);
        return;
    }
    char *text = format_number(filling, grade->counted.result.score);
    double before, after;
    filling->filled++;
    if (csv_to_number(old, &before) && csv_to_number(text, &after) && before == after) {
        filling->agreed++;
        free(text);
        return;
    }
    filling->texts[row] = text;
    if (*old)
        json_array_append_new(filling->changed,
                              json_pack("{ss so ss ss}", "user", grade->student.user, "name",
                                        label_of(filling, row), "old", old, "new", text));
}

/* Staff are about to publish the score, so this is when they should see any doubt about it. */
static void pass_on_review(struct filling *filling, size_t row, const struct grade *grade)
{
    for (enum review_code code = 0; code < REVIEW_CODE_COUNT; code++)
        if (review_has(&grade->review, code))
            json_array_append_new(filling->review,
                                  json_pack("{ss so ss ss}", "user", grade->student.user, "name",
                                            label_of(filling, row), "code", review_code_name(code),
                                            "message", grade->review.messages[code]));
}

static void fill_row(struct filling *filling, size_t row)
{
    const struct grade *grade = filling->by_row[row];
    if (!grade) {
        if (headings_is_student(&filling->book, row))
            json_array_append_new(filling->missing, label_of(filling, row));
        return;
    }
    if (grade->counted.result.has_score)
        fill_cell(filling, row, grade);
    else if (*old_grade(filling, row))
        warn(filling, "%s has no score here, so the cell still holds %s.", grade->student.user,
             old_grade(filling, row));
    else if (review_is_empty(&grade->review))
        json_array_append_new(filling->missing, label_of(filling, row));
    pass_on_review(filling, row, grade);
}

/* Every row that is not blank gets the new cell, since importers want rows of one width. */
static void start_column(struct filling *filling, double possible)
{
    const struct headings *book = &filling->book;
    filling->texts[book->heading_row] = memory_strdup(filling->column.heading);
    if (book->points_row != HEADINGS_NONE)
        filling->texts[book->points_row] = format_number(filling, possible);
    for (size_t row = book->heading_row; row < book->csv.row_count; row++)
        if (!filling->texts[row] && book->csv.rows[row].width <= filling->column.index &&
            csv_used_width(&book->csv, row) > 0)
            filling->texts[row] = memory_string("", 0);
    if (filling->column.passed_over)
        warn(filling,
             "The column '%s' is read-only, or does not hold points, so it was left alone.",
             filling->column.passed_over);
    warn(filling, "There was no column for the assignment, so one was added.");
}

static void check_points(struct filling *filling, double possible)
{
    const struct headings *book = &filling->book;
    const char *text = csv_text(&book->csv, book->points_row, filling->column.index);
    for (size_t row = book->heading_row + 1;
         !*text && book->kind == HEADINGS_MOODLE_WORKSHEET && row < book->csv.row_count; row++)
        text = headings_text(book, row, ROLE_MAXIMUM);
    double theirs;
    if (csv_to_number(text, &theirs) && (theirs > possible + 0.005 || theirs < possible - 0.005))
        warn(filling,
             "The column is out of %g points, but the assignment is out of %g. The scores "
             "were not scaled.",
             theirs, possible);
}

/* Scores that are all different from ours suggest that the column is another assignment's. */
static bool check_replaced(struct filling *filling, struct error *error)
{
    size_t count = json_array_size(filling->changed);
    if (count == 0)
        return true;
    warn(filling, "Replaced %zu earlier grade%s.", count, text_plural(count));
    return !filling->column.is_guess || filling->agreed >= count ||
           column_refuse_guess(&filling->column, "holds other scores", error);
}

/* The sites write and read a point with any delimiter; a spreadsheet's semicolons mean a comma. */
static char decimal_mark_of(const struct headings *book)
{
    return csv_decimal_mark(&book->csv,
                            book->kind == HEADINGS_PLAIN && book->csv.delimiter == ';' ? ',' : '.');
}

static bool fill_column(struct filling *filling, double possible, struct error *error)
{
    filling->decimal_mark = decimal_mark_of(&filling->book);
    for (size_t row = 0; row < filling->book.csv.row_count; row++)
        fill_row(filling, row);
    if (!check_replaced(filling, error))
        return false;
    (filling->column.is_new ? start_column : check_points)(filling, possible);
    return true;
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

/* Even UTF-16 text never has three zero bytes in a row. */
static bool check_is_text(const char *bytes, size_t length, struct error *error)
{
    if (length == 0)
        return error_set(error, "gradebook", "the file is empty");
    if (length > GRADEBOOK_LIMIT_BYTES)
        return error_set(error, "limit", "a gradebook may be at most %d MiB",
                         GRADEBOOK_LIMIT_BYTES >> 20);
    struct slice file = {bytes, length};
    if (slice_starts_with(file, "PK\3\4") || slice_starts_with(file, "\xD0\xCF\x11\xE0"))
        return error_set(
            error, "gradebook",
            "this is a workbook, such as .xlsx, .xls or .ods; save or export it as CSV");
    if (slice_starts_with(file, "%PDF") || memmem(bytes, length, "\0\0\0", 3))
        return error_set(error, "gradebook", "this is not CSV text; save or export it as CSV");
    return true;
}

/* Deinit whether or not it succeeds. */
static bool filling_init(struct filling *filling, const struct request *request,
                         struct error *error)
{
    *filling = (struct filling){.missing = json_array(),
                                .unmatched = json_array(),
                                .changed = json_array(),
                                .review = json_array(),
                                .warnings = json_array()};
    if (!check_is_text(request->bytes, request->length, error) ||
        !headings_init(&filling->book, request->bytes, request->length,
                       find_encoding(request, filling->encoding), error))
        return false;
    filling->by_row =
        match_rows(&filling->book, request->grades, filling->unmatched, filling->warnings);
    filling->texts = memory_new(filling->book.csv.row_count, sizeof *filling->texts);
    return true;
}

static void filling_deinit(struct filling *filling)
{
    for (size_t row = 0; filling->texts && row < filling->book.csv.row_count; row++)
        free(filling->texts[row]);
    free(filling->texts);
    free(filling->by_row);
    headings_deinit(&filling->book);
    json_decref(filling->missing);
    json_decref(filling->unmatched);
    json_decref(filling->changed);
    json_decref(filling->review);
    json_decref(filling->warnings);
}

json_t *gradebook_fill(const char *bytes, size_t length, const struct grade_list *grades,
                       const char *column, struct buffer *out, struct error *error)
{
    if (column && !text_is_utf8(column, strlen(column))) {
        error_set(error, ERROR_USAGE, "the column's heading is not UTF-8");
        return NULL;
    }
    SCOPED(filling) filling = {0};
    if (!filling_init(&filling, &(struct request){bytes, length, grades, column}, error) ||
        !column_choose(&filling.column, &filling.book, grades, column, error) ||
        !fill_column(&filling, grades->possible, error) ||
        !csv_write(&filling.book.csv, filling.column.index, filling.texts, out, error))
        return NULL;
    return json_pack("{ss sI sO sO sO sO sO}", "column", filling.column.heading, "filled",
                     (json_int_t)filling.filled, "missing", filling.missing, "unmatched",
                     filling.unmatched, "changed", filling.changed, "review", filling.review,
                     "warnings", filling.warnings);
}

static bool check_has_column(const struct headings *book, enum role role, const char *heading,
                             struct error *error)
{
    return (book->kind == HEADINGS_MOODLE_WORKSHEET && book->columns[role] != HEADINGS_NONE) ||
           error_set(error, "gradebook",
                     "this needs Moodle's grading worksheet, with its column '%s'", heading);
}

static bool is_our_comment(const char *text)
{
    return text_starts_with(text, COMMENT_START) && text_ends_with(text, COMMENT_END);
}

/* Moodle shows a comment as HTML. */
static void fill_comment(struct filling *filling, size_t row, const char *comment)
{
    const char *old = headings_text(&filling->book, row, ROLE_COMMENTS);
    if (*old && !is_our_comment(old)) {
        json_array_append_new(filling->missing, label_of(filling, row));
        return;
    }
    struct buffer text = {0};
    buffer_append_string(&text, COMMENT_START);
    escape_xml(&text, comment, ESCAPE_ASCII_ELEMENT);
    buffer_append_string(&text, COMMENT_END);
    filling->texts[row] = buffer_string(&text);
    filling->filled++;
}

json_t *gradebook_fill_comments(const char *bytes, size_t length, const struct grade_list *grades,
                                const json_t *comments, struct buffer *out, struct error *error)
{
    SCOPED(filling) filling = {0};
    const struct headings *book = &filling.book;
    if (!filling_init(&filling, &(struct request){bytes, length, grades, NULL}, error) ||
        !check_has_column(book, ROLE_COMMENTS, "Feedback comments", error))
        return NULL;
    for (size_t row = 0; row < book->csv.row_count; row++)
        if (filling.by_row[row] && *value_text(comments, filling.by_row[row]->student.user))
            fill_comment(&filling, row, value_text(comments, filling.by_row[row]->student.user));
    if (!csv_write(&book->csv, book->columns[ROLE_COMMENTS], filling.texts, out, error))
        return NULL;
    return json_pack("{sI sO}", "filled", (json_int_t)filling.filled, "kept", filling.missing);
}

json_t *gradebook_read_lateness(const char *bytes, size_t length, const struct grade_list *grades,
                                struct error *error)
{
    SCOPED(filling) filling = {0};
    if (!filling_init(&filling, &(struct request){bytes, length, grades, NULL}, error))
        return NULL;
    json_t *said = json_object();
    for (size_t row = 0; row < filling.book.csv.row_count; row++) {
        const struct grade *grade = filling.by_row[row];
        if (filling.book.kind != HEADINGS_MOODLE_WORKSHEET || !grade ||
            value_has(said, grade->student.user))
            continue;
        char *lateness = worksheet_lateness(&filling.book, row);
        json_object_set_new(said, grade->student.user, json_pack("s?", lateness));
        free(lateness);
    }
    return said;
}

/* A group's members share one submission, and so one time. */
static bool read_time(const struct filling *filling, size_t row, const char *zone, json_t *times,
                      struct error *error)
{
    const char *text = worksheet_time_text(&filling->book, row);
    const char *user = filling->by_row[row]->student.user;
    int64_t seconds;
    if (!text)
        return true;
    if (!worksheet_parse_time(text, zone, &seconds, error))
        return error_prefix(error, "row %zu", row + 1);
    if (value_has(times, user) && value_integer(times, user) != seconds)
        return error_set(error, "ambiguous-time", "the rows of %s give different times", user);
    return json_object_set_new(times, user, json_integer(seconds)) == 0;
}

json_t *gradebook_read_times(const char *bytes, size_t length, const struct grade_list *grades,
                             const char *zone, struct error *error)
{
    SCOPED(filling) filling = {0};
    if (!filling_init(&filling, &(struct request){bytes, length, grades, NULL}, error) ||
        !check_has_column(&filling.book, ROLE_SUBMITTED, "Last modified (submission)", error))
        return NULL;
    json_auto_t *times = json_object();
    for (size_t row = 0; row < filling.book.csv.row_count; row++)
        if (filling.by_row[row] && !read_time(&filling, row, zone, times, error))
            return NULL;
    return json_incref(times);
}
