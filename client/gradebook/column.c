#include "gradebook/column.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "text/fold.h"

/* How well a heading fits. Only those that fit best are candidates. */
enum fit { FIT_NONE, FIT_WORKSHEET, FIT_MENTION, FIT_CORE, FIT_EXACT };

/* A heading with one of these is about the assignment, but is not its points. */
static const char other_matters[] = "feedback,comment,comments,notes,percentage,percent,letter,"
                                    "late,date,submitted,current,final,unposted";

/* A new string: the "hw1" of Canvas's "hw1 (12345)" and of Moodle's "Assignment: hw1 (Real)". */
static char *core_of(const char *heading)
{
    text_skip_prefix(&heading, "Assignment: ");
    const char *open = strrchr(heading, '(');
    bool has_suffix = open && (strcmp(open, "(Real)") == 0 ||
                               strcmp(open + 1 + strspn(open + 1, "0123456789"), ")") == 0);
    return memory_string(heading, has_suffix ? (size_t)(open - heading) : strlen(heading));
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

/* "HW 1: Towers" mentions hw1, but "hw10", "hw1.5" and "hw1 feedback" do not. */
static bool mentions(const char *heading, const char *name)
{
    char *words = fold_words(heading), *key = fold_key(name);
    bool found = false, other = false;
    for (char *word = words; *key && *word; word += *word == ' ') {
        const char *end = skip_key(word, key);
        size_t length = end ? (size_t)(end - word) : strcspn(word, " ");
        char *alone = memory_string(word, length);
        found |= end && !(*end && isdigit((unsigned char)end[1]));
        other |= !end && fold_is_listed(alone, other_matters);
        free(alone);
        word += length;
    }
    free(words);
    free(key);
    return found && !other;
}

/* Marks such as "-", "EX" and "N/A" are short, and so are letter grades. */
static bool holds_prose(const struct headings *book, size_t column)
{
    double number;
    for (size_t row = book->heading_row + 1; row < book->csv.row_count; row++) {
        const char *text = csv_text(&book->csv, row, column);
        if (strlen(text) > strlen("N/A") && !csv_to_number(text, &number) &&
            strcmp(text, headings_heading(book, column)) != 0)
            return true;
    }
    return false;
}

static enum fit fit_to_name(const struct headings *book, size_t column, const char *name)
{
    char *core = core_of(headings_heading(book, column));
    enum fit fit = fold_equal(core, name)                               ? FIT_CORE
                   : mentions(core, name) && !holds_prose(book, column) ? FIT_MENTION
                                                                        : FIT_NONE;
    free(core);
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

static enum fit fit_to_assignment(const struct headings *book, size_t column,
                                  const struct grade_list *grades)
{
    if (headings_role_identifies(book->roles[column]))
        return FIT_NONE;
    enum fit by_name = fit_to_name(book, column, grades->assignment);
    enum fit by_title = fit_to_name(book, column, grades->title ? grades->title : "");
    if (by_name != FIT_NONE || by_title != FIT_NONE)
        return by_name > by_title ? by_name : by_title;
    return book->kind == HEADINGS_WORKSHEET && column == book->columns[ROLE_GRADE] ? FIT_WORKSHEET
                                                                                   : FIT_NONE;
}

static bool choose_new(struct column *column, const struct headings *book, const char *heading,
                       struct error *error)
{
    *column = (struct column){.heading = heading, .is_new = true};
    for (size_t row = book->heading_row; row < book->csv.row_count; row++)
        if (csv_used_width(&book->csv, row) > column->index)
            column->index = csv_used_width(&book->csv, row);
    return !strchr("=+-@\t\r", heading[strspn(heading, " ")]) ||
           error_set(error, ERROR_USAGE,
                     "'%s' cannot head a new column: a heading may not be empty, or start as a "
                     "formula does",
                     heading);
}

static bool check_choice(const struct column *column, const struct headings *book, size_t count,
                         const char *candidates, struct error *error)
{
    if (count > 1)
        return error_set(error, "ambiguous-column",
                         "choose a column with --column, since several fit: %s", candidates);
    return !headings_role_identifies(book->roles[column->index]) ||
           error_set(error, ERROR_USAGE, "the column '%s' says who the students are",
                     column->heading);
}

bool column_choose(struct column *column, const struct headings *book,
                   const struct grade_list *grades, const char *wanted, struct error *error)
{
    struct buffer candidates = {0};
    enum fit best = FIT_WORKSHEET;
    size_t count = 0;
    for (size_t i = 0; i < book->width; i++) {
        enum fit fit = wanted ? fit_to_wanted(book, i, wanted) : fit_to_assignment(book, i, grades);
        if (fit < best || !*headings_heading(book, i))
            continue;
        if (fit > best)
            count = candidates.length = 0;
        best = fit;
        *column = (struct column){.index = i, .heading = headings_heading(book, i)};
        buffer_printf(&candidates, "%s'%s'", count++ ? ", " : "", column->heading);
    }
    bool chosen = count > 0 ? check_choice(column, book, count, buffer_string(&candidates), error)
                            : choose_new(column, book, wanted ? wanted : grades->assignment, error);
    buffer_deinit(&candidates);
    return chosen;
}
