#include "gradebook/column.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "gradebook/shape.h"
#include "text/fold.h"

/* How well a heading fits. Only those that fit best are candidates. */
enum fit { FIT_NONE, FIT_MENTION, FIT_CORE, FIT_WORKSHEET, FIT_EXACT };

/* A heading with one of these is about the assignment, but is not its points. */
static const char other_matters[] = "feedback,comment,comments,notes,percentage,percent,letter,"
                                    "late,date,submitted,current,final,unposted";

/* How the last word of a heading in Moodle's export starts, if its column is not for points. */
static const char *const other_displays[] = {
    "percent", "prozent",    "pourcent", "porcent", "procent", "prosent",  "процент",  "yuzde",
    "百分",    "パーセント", "백분",     "lett",    "letra",   "buchstab", "feedback",
};

/* A new string: the "hw1" of Canvas's "hw1 (12345)" and of Moodle's "Assignment: hw1 (Real)". */
static char *core_of(const struct headings *book, const char *heading, bool without_module)
{
    const char *suffix = shape_find_suffix(heading);
    bool is_export = book->kind == HEADINGS_MOODLE_EXPORT && *suffix;
    if (!is_export && !shape_has_number(heading))
        suffix += strlen(suffix);
    if (!text_skip_prefix(&heading, "Assignment: ") && is_export && without_module &&
        shape_skip_module(heading) < suffix)
        heading = shape_skip_module(heading);
    return memory_string(heading, (size_t)(suffix - heading));
}

/* Where the words that spell `key` end, if they start at `words`; or NULL. */
static const char *skip_key(const char *words, const char *key)
{
    for (; *key; key++, words++) {
        words += *words == ' ' && *key != ' ' &&
                 !(isdigit((unsigned char)*key) && isdigit((unsigned char)words[-1]));
        if (*words != *key)
            return NULL;
    }
    return !*words || *words == ' ' ? words : NULL;
}

/* "HW 1: Towers" mentions hw1, but "hw10" and "hw1.5" do not. "hw1 feedback" sets `other`. */
static bool mentions(const char *heading, const char *name, bool *other)
{
    char *words = fold_words(heading), *key = fold_key(name);
    bool found = *other = false;
    for (char *word = words; *key && *word; word += *word == ' ') {
        const char *end = skip_key(word, key);
        size_t length = end ? (size_t)(end - word) : strcspn(word, " ");
        char *alone = memory_string(word, length);
        found |= end && !(*end && isdigit((unsigned char)end[1]));
        *other |= !end && text_is_listed(alone, other_matters, ",");
        free(alone);
        word += length;
    }
    free(words);
    free(key);
    return found;
}

static bool some_student_has(const struct headings *book, size_t column,
                             bool (*fits)(const char *text))
{
    for (size_t row = book->heading_row + 1; row < book->csv.row_count; row++)
        if (fits(csv_text(&book->csv, row, column)) && headings_is_student(book, row))
            return true;
    return false;
}

/* Marks such as "-", "EX" and "N/A" are short, and so are letter grades. */
static bool is_prose(const char *text)
{
    double number;
    return strlen(text) > strlen("N/A") && !csv_to_number(text, &number);
}

static bool is_percentage(const char *text)
{
    return strchr(text, '%') && strpbrk(text, "0123456789") &&
           !text[strspn(text, "0123456789.,% \u00A0")];
}

static bool is_not_points(const char *text)
{
    double number;
    return *text && strcmp(text, "-") != 0 && !csv_to_number(text, &number);
}

static bool names_other_display(const char *suffix)
{
    char *key = fold_key(suffix);
    bool found = false;
    for (size_t i = 0; i < LENGTH_OF(other_displays); i++) {
        char *start = fold_key(other_displays[i]);
        found |= text_starts_with(key, start);
        free(start);
    }
    free(key);
    return found;
}

/* Before anything is graded its cells are all "-", but another column that ends alike may tell. */
static bool shows_other_display(const struct headings *book, size_t column)
{
    const char *suffix = shape_find_suffix(headings_heading(book, column));
    if (!*suffix || strcmp(suffix, "(Real)") == 0)
        return false;
    for (size_t i = 0; i < book->width; i++)
        if (strcmp(shape_find_suffix(headings_heading(book, i)), suffix) == 0 &&
            some_student_has(book, i, i == column ? is_not_points : is_percentage))
            return true;
    return names_other_display(suffix);
}

/* Canvas works out its totals itself, and says so where an assignment has its points. */
static bool is_read_only(const struct headings *book, size_t column)
{
    return is_not_points(csv_text(&book->csv, book->points_row, column));
}

static bool takes_points(const struct headings *book, size_t column)
{
    return !is_read_only(book, column) &&
           !strchr(shape_find_suffix(headings_heading(book, column)), '%') &&
           !some_student_has(book, column, is_percentage) &&
           !(book->kind == HEADINGS_MOODLE_EXPORT && shows_other_display(book, column));
}

/* On Canvas every assignment that mentions the name is a candidate, whatever else it says. */
static bool fits_by_mention(const struct headings *book, size_t column, const char *core,
                            const char *name)
{
    bool other;
    return mentions(core, name, &other) && (shape_has_number(headings_heading(book, column)) ||
                                            (!other && !some_student_has(book, column, is_prose)));
}

static enum fit fit_to_name(const struct headings *book, size_t column, const char *name)
{
    const char *heading = headings_heading(book, column);
    char *core = core_of(book, heading, true), *whole = core_of(book, heading, false);
    enum fit fit = fold_equal(core, name) || fold_equal(whole, name) ? FIT_CORE
                   : fits_by_mention(book, column, whole, name)      ? FIT_MENTION
                                                                     : FIT_NONE;
    free(core);
    free(whole);
    return fit;
}

static enum fit fit_to_wanted(const struct headings *book, size_t column, const char *wanted)
{
    const char *heading = headings_heading(book, column);
    if (strcmp(heading, wanted) == 0)
        return FIT_EXACT;
    return fold_equal(heading, wanted) || fit_to_name(book, column, wanted) == FIT_CORE ? FIT_CORE
                                                                                        : FIT_NONE;
}

/* Canvas's "Override Score" and the teacher's notes have no number and no points. */
static bool may_be_assignment(const struct headings *book, size_t column, const char *name)
{
    const char *heading = headings_heading(book, column);
    if (book->kind != HEADINGS_CANVAS)
        return !headings_role_identifies(book->roles[column]);
    return shape_has_number(heading) || *csv_text(&book->csv, book->points_row, column) ||
           fold_equal(heading, name);
}

/* A teacher's own list can have this shape too, so the assignment's very name counts for more. */
static enum fit fit_in_worksheet(const struct headings *book, size_t column, const char *name)
{
    if (!headings_role_identifies(book->roles[column]) &&
        fold_equal(headings_heading(book, column), name))
        return FIT_EXACT;
    return column == book->columns[ROLE_GRADE] ? FIT_WORKSHEET : FIT_NONE;
}

static enum fit fit_to_assignment(const struct headings *book, size_t column,
                                  const struct grade_list *grades)
{
    if (book->kind == HEADINGS_MOODLE_WORKSHEET)
        return fit_in_worksheet(book, column, grades->assignment);
    if (!may_be_assignment(book, column, grades->assignment))
        return FIT_NONE;
    enum fit by_name = fit_to_name(book, column, grades->assignment);
    enum fit by_title = fit_to_name(book, column, grades->title ? grades->title : "");
    return by_name > by_title ? by_name : by_title;
}

/* As "HW1" is in "HW1: Recursion", but not in "HW1 Quiz". */
static bool is_label(const char *heading, const struct grade_list *grades)
{
    char *label = memory_string(heading, strcspn(heading, ":-"));
    bool found = fold_equal(label, grades->assignment) ||
                 (grades->title && fold_equal(label, grades->title));
    free(label);
    return found;
}

static bool choose_new(struct column *column, const struct headings *book, const char *heading,
                       struct error *error)
{
    *column =
        (struct column){.heading = heading, .is_new = true, .passed_over = column->passed_over};
    for (size_t row = book->heading_row; row < book->csv.row_count; row++)
        if (csv_used_width(&book->csv, row) > column->index)
            column->index = csv_used_width(&book->csv, row);
    return !strchr("=+-@\t\r", heading[strspn(heading, " ")]) ||
           error_set(error, ERROR_USAGE,
                     "'%s' cannot be the heading of a new column, because it is empty or starts "
                     "like a formula",
                     heading);
}

static bool check_choice(const struct column *column, const struct headings *book, size_t count,
                         const char *candidates, struct error *error)
{
    if (count > 1)
        return error_set(error, "ambiguous-column",
                         "choose a column with --column, since several fit: %s", candidates);
    return !headings_role_identifies(book->roles[column->index]) ||
           error_set(error, ERROR_USAGE,
                     "the column '%s' says who the students are; choose another", column->heading);
}

/* Returns how many columns fit best, and lists them. `column` is the last of them. */
static size_t find_candidates(struct column *column, const struct headings *book,
                              const struct grade_list *grades, const char *wanted,
                              struct buffer *candidates)
{
    enum fit best = FIT_MENTION;
    size_t count = 0;
    for (size_t i = 0; i < book->width; i++) {
        const char *heading = headings_heading(book, i);
        enum fit fit = wanted ? fit_to_wanted(book, i, wanted) : fit_to_assignment(book, i, grades);
        if (fit < best || !*heading)
            continue;
        if (!takes_points(book, i)) {
            column->passed_over = heading;
            continue;
        }
        if (fit > best)
            count = candidates->length = 0;
        best = fit;
        column->index = i;
        column->heading = heading;
        buffer_printf(candidates, "%s'%s'", count++ ? ", " : "", heading);
    }
    column->is_guess = count > 0 && best == FIT_MENTION;
    return count;
}

/* Moodle's totals, unlike its assignments, have no "Assignment: " before their names. */
static bool may_be_total(const struct headings *book, const char *heading)
{
    return book->kind == HEADINGS_MOODLE_EXPORT && *shape_find_suffix(heading) &&
           shape_skip_module(heading) == heading;
}

/*
 * "HW1: Recursion" is no guess. "HW1 Feedback (12)" and "HW1 total (Real)" are never taken unasked.
 */
static bool check_mention(struct column *column, const struct headings *book,
                          const struct grade_list *grades, struct error *error)
{
    char *core = core_of(book, column->heading, true);
    bool other, about_it = (mentions(core, grades->assignment, &other) && !other) ||
                           (grades->title && mentions(core, grades->title, &other) && !other);
    column->is_guess = !is_label(core, grades);
    free(core);
    if (column->is_guess && may_be_total(book, column->heading))
        return column_refuse_guess(column, "may be a total", error);
    return about_it || !column->is_guess || !shape_has_number(column->heading) ||
           column_refuse_guess(column, "may be another assignment's", error);
}

bool column_refuse_guess(const struct column *column, const char *why, struct error *error)
{
    return error_set(error, "ambiguous-column",
                     "choose a column with --column, since the only one that fits, '%s', %s",
                     column->heading, why);
}

bool column_choose(struct column *column, const struct headings *book,
                   const struct grade_list *grades, const char *wanted, struct error *error)
{
    SCOPED(buffer) candidates = {0};
    *column = (struct column){0};
    size_t count = find_candidates(column, book, grades, wanted, &candidates);
    if (count > 0)
        return check_choice(column, book, count, buffer_string(&candidates), error) &&
               (!column->is_guess || check_mention(column, book, grades, error));
    if (wanted && column->passed_over)
        return error_set(error, ERROR_USAGE,
                         "the column '%s' is read-only, or does not hold points; choose another",
                         column->passed_over);
    return choose_new(column, book, wanted ? wanted : grades->assignment, error);
}
