/*
 * Worksheet  "Participant 12", the name, other details, the status, perhaps a group and a marker,
 *            the grade, its maximum, ..., the submission's time, ..., the grade's time, comments.
 * Export     First name, last name, other details, then "Assignment: NAME (Real)" for each.
 * Canvas     The name, a number, other details, then "NAME (4711)" for each. Before the students
 *            come a row of points and perhaps one that says "Manual Posting".
 */
#include "gradebook/shape.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "text/fold.h"

#define DIGITS "0123456789"

enum {
    POINTS_WITHIN_ROWS = 3,
    SHORTEST_PARTICIPANT_WORD = 5,
    FEWEST_TIME_DIGITS = 6,
    MOST_TIME_BYTES = 100
};

static bool is_email(const char *text)
{
    const char *at = strchr(text, '@');
    return at && at > text && strchr(at, '.') && !strpbrk(text, " ,;:|\"");
}

static bool is_digits(const char *text)
{
    return *text && !text[strspn(text, DIGITS)];
}

/* A word and a number, as in "Teilnehmer/in12" or "参与人12", but not a code such as "CS12". */
static bool is_participant(const char *text)
{
    size_t length = strcspn(text, DIGITS ",;:|\"");
    return is_digits(text + length) && length >= SHORTEST_PARTICIPANT_WORD &&
           ((unsigned char)text[0] >= 0x80 ||
            (isupper((unsigned char)text[0]) && !isupper((unsigned char)text[1])));
}

static bool is_number(const char *text)
{
    double number;
    return csv_to_number(text, &number);
}

static bool is_number_or_blank(const char *text)
{
    return !*text || strcmp(text, "-") == 0 || is_number(text);
}

static bool is_email_or_blank(const char *text)
{
    return !*text || is_email(text);
}

/* Moodle writes "-" for never. */
static bool is_time(const char *text)
{
    size_t digits = 0;
    for (const char *at = text; *at; at++)
        digits += isdigit((unsigned char)*at) != 0;
    return strcmp(text, "-") == 0 ||
           (digits >= FEWEST_TIME_DIGITS && strlen(text) <= MOST_TIME_BYTES);
}

static int score_as_student(const struct csv *csv, size_t row)
{
    if (row >= csv->row_count || csv->rows[row].width < 2)
        return 0;
    bool has_email = false;
    for (size_t i = 0; i < csv->rows[row].width; i++)
        has_email |= is_email(csv_text(csv, row, i));
    return has_email + is_participant(csv_text(csv, row, 0));
}

/* Canvas's row of points has a label, no student's number, and points under an assignment. */
static size_t find_points_row(const struct csv *csv, size_t heading_row)
{
    for (size_t row = heading_row + 1; row <= heading_row + POINTS_WITHIN_ROWS; row++)
        for (size_t i = 0; i < csv->rows[heading_row].width; i++)
            if ((row < csv->row_count && i < csv->rows[row].width &&
                 fold_equal(csv_text(csv, row, i), "Points Possible")) ||
                (*csv_text(csv, row, 0) && !*csv_text(csv, row, 1) &&
                 is_digits(csv_text(csv, row + 1, 1)) && is_number(csv_text(csv, row, i)) &&
                 shape_has_number(csv_text(csv, heading_row, i))))
                return row;
    return HEADINGS_NONE;
}

static bool has_numbered_heading(const struct csv *csv, size_t row)
{
    for (size_t i = 1; i < csv->rows[row].width; i++)
        if (shape_has_number(csv_text(csv, row, i)))
            return true;
    return false;
}

int shape_score_headings(const struct csv *csv, size_t row)
{
    if (csv_used_width(csv, row) < 2 || score_as_student(csv, row) > 0)
        return -score_as_student(csv, row);
    if (has_numbered_heading(csv, row) && find_points_row(csv, row) != HEADINGS_NONE)
        return 2;
    size_t next = row + 1;
    while (next < csv->row_count && csv_used_width(csv, next) == 0)
        next++;
    return score_as_student(csv, next);
}

const char *shape_find_suffix(const char *heading)
{
    const char *end = heading + strlen(heading), *open = NULL;
    for (const char *at = heading; *at; at++)
        if (*at == '(' || text_starts_with(at, "（"))
            open = at;
    const char *close = !open ? NULL : strstr(open, *open == '(' ? ")" : "）");
    return close && close + strlen(*open == '(' ? ")" : "）") == end ? open : end;
}

bool shape_has_number(const char *heading)
{
    const char *suffix = shape_find_suffix(heading);
    return *suffix == '(' && strspn(suffix + 1, DIGITS) + 2 == strlen(suffix) && suffix[1] != ')';
}

const char *shape_skip_module(const char *heading)
{
    for (const char *at = heading; *at && !isdigit((unsigned char)*at); at++)
        if (text_skip_prefix(&at, ":") || text_skip_prefix(&at, "："))
            return at;
    return heading;
}

static void set_role(struct headings *book, size_t column, enum role role)
{
    if (book->roles[column] != ROLE_OTHER && book->columns[book->roles[column]] == column)
        book->columns[book->roles[column]] = HEADINGS_NONE;
    book->roles[column] = role;
    book->columns[role] = column;
}

static bool lacks(const struct headings *book, enum role role)
{
    return book->columns[role] == HEADINGS_NONE;
}

/* The first row from this one on that starts as a worksheet's do; or the number of rows. */
static size_t next_participant(const struct headings *book, size_t row)
{
    while (row < book->csv.row_count && !is_participant(csv_text(&book->csv, row, 0)))
        row++;
    return row;
}

static bool participants_have(const struct headings *book, size_t column,
                              bool (*fits)(const char *text))
{
    size_t row = book->heading_row;
    while ((row = next_participant(book, row + 1)) < book->csv.row_count)
        if (!fits(csv_text(&book->csv, row, column)))
            return false;
    return true;
}

static bool holds_maximum(const struct headings *book, size_t column, size_t first_row)
{
    const char *maximum = csv_text(&book->csv, first_row, column);
    for (size_t row = first_row; row < book->csv.row_count; row = next_participant(book, row + 1))
        if (strcmp(csv_text(&book->csv, row, column), maximum) != 0)
            return false;
    return is_number(maximum) && participants_have(book, column - 1, is_number_or_blank);
}

/* From the right, because a class in which all have full marks makes the grade look the same. */
static size_t find_maximum(const struct headings *book)
{
    size_t first_row = next_participant(book, book->heading_row + 1);
    if (first_row >= book->csv.row_count ||
        (book->roles[0] != ROLE_ID && book->roles[0] != ROLE_OTHER))
        return HEADINGS_NONE;
    for (size_t column = book->width - 1; column > 2; column--)
        if (*headings_heading(book, column) && holds_maximum(book, column, first_row))
            return column;
    return HEADINGS_NONE;
}

static void find_times_and_comments(struct headings *book, size_t maximum)
{
    size_t last = HEADINGS_NONE;
    for (size_t column = maximum + 1; column < book->width; column++) {
        if (book->roles[column] == ROLE_COMMENTS || !participants_have(book, column, is_time))
            continue;
        if (lacks(book, ROLE_SUBMITTED))
            set_role(book, column, ROLE_SUBMITTED);
        else if (last == HEADINGS_NONE && column > book->columns[ROLE_SUBMITTED])
            last = column;
    }
    if (lacks(book, ROLE_COMMENTS) && last < book->width - 1)
        set_role(book, last + 1, ROLE_COMMENTS);
}

static bool has_worksheet_headings(const struct headings *book)
{
    return !lacks(book, ROLE_ID) && !lacks(book, ROLE_GRADE) &&
           (!lacks(book, ROLE_MAXIMUM) ||
            fold_equal(headings_heading(book, book->columns[ROLE_ID]), "Identifier"));
}

/* Its headings count first, where we know them: a teacher may have added or moved columns. */
static bool find_worksheet(struct headings *book)
{
    if (!has_worksheet_headings(book)) {
        size_t maximum = find_maximum(book);
        if (maximum == HEADINGS_NONE)
            return false;
        set_role(book, 0, ROLE_ID);
        set_role(book, maximum - 1, ROLE_GRADE);
        set_role(book, maximum, ROLE_MAXIMUM);
    }
    if (lacks(book, ROLE_NAME) && book->roles[1] == ROLE_OTHER)
        set_role(book, 1, ROLE_NAME);
    if (next_participant(book, book->heading_row + 1) < book->csv.row_count)
        find_times_and_comments(book, book->columns[ROLE_GRADE] + 1);
    return true;
}

static bool find_canvas(struct headings *book)
{
    for (size_t column = 0; column < book->width && !lacks(book, ROLE_ID); column++)
        if (fold_equal(headings_heading(book, column), "SIS Login ID"))
            return true;
    if (book->points_row == HEADINGS_NONE || !has_numbered_heading(&book->csv, book->heading_row))
        return false;
    if (lacks(book, ROLE_ID) && is_digits(csv_text(&book->csv, book->points_row + 1, 1)))
        set_role(book, 1, ROLE_ID);
    if (book->roles[0] == ROLE_OTHER)
        set_role(book, 0, ROLE_NAME);
    return !lacks(book, ROLE_ID);
}

static bool is_export_heading(const char *heading)
{
    const char *suffix = shape_find_suffix(heading);
    return strcmp(suffix, "(Real)") == 0 ||
           (*suffix && !strpbrk(suffix, DIGITS) && shape_skip_module(heading) != heading);
}

static bool may_hold_half_a_name(const struct headings *book, size_t column)
{
    enum role role = book->roles[column];
    return (role == ROLE_OTHER || role == ROLE_FIRST_NAME || role == ROLE_LAST_NAME) &&
           !is_email(csv_text(&book->csv, book->heading_row + 1, column));
}

static bool find_export(struct headings *book)
{
    size_t first = 0;
    while (first < book->width && !is_export_heading(headings_heading(book, first)))
        first++;
    if (first == book->width)
        return false;
    if (first >= 2 && (lacks(book, ROLE_FIRST_NAME) || lacks(book, ROLE_LAST_NAME)) &&
        may_hold_half_a_name(book, 0) && may_hold_half_a_name(book, 1)) {
        set_role(book, 0, ROLE_FIRST_NAME);
        set_role(book, 1, ROLE_LAST_NAME);
    }
    return true;
}

static bool holds_emails(const struct headings *book, size_t column)
{
    bool some = false;
    for (size_t row = book->heading_row + 1; row < book->csv.row_count; row++) {
        if (!is_email_or_blank(csv_text(&book->csv, row, column)))
            return false;
        some |= *csv_text(&book->csv, row, column) != '\0';
    }
    return some;
}

void shape_find(struct headings *book)
{
    book->points_row = find_points_row(&book->csv, book->heading_row);
    book->kind = find_worksheet(book) ? HEADINGS_MOODLE_WORKSHEET
                 : find_canvas(book)  ? HEADINGS_CANVAS
                 : find_export(book)  ? HEADINGS_MOODLE_EXPORT
                                      : HEADINGS_PLAIN;
    /* In a teacher's own list of names, such a column might be the tutors'. */
    if (book->kind == HEADINGS_PLAIN && headings_identify_students(book))
        return;
    for (size_t column = 0; column < book->width && lacks(book, ROLE_EMAIL); column++)
        if (book->roles[column] == ROLE_OTHER && holds_emails(book, column))
            set_role(book, column, ROLE_EMAIL);
}
