#include "views/html/class_table.h"

#include "base/memory.h"
#include "base/text.h"
#include "views/html/lab_html.h"
#include "views/html/markup.h"
#include "views/text/mistakes_text.h"
#include "views/text/report_text.h"
#include "views/text/result_text.h"
#include "views/text/review_text.h"
#include "views/text/score_text.h"
#include "wire/codec.h"

/* Lists of these end with an empty entry. A cell sorts by its data-value, else by its text. */
struct column {
    const char *heading;
    bool numeric;
    void (*add_cell)(struct buffer *out, const json_t *row);
    bool (*is_wanted)(const json_t *rows); /* NULL if it always is */
};

static void add_verdict(struct buffer *out, const json_t *row)
{
    markup_add(out, "<td>");
    markup_badge(out, row);
}

static void add_out_of_total(struct buffer *out, const json_t *row, const char *key)
{
    markup_number_cell(out, value_integer(row, key));
    markup_add(out, " / %lld", value_integer(row, "total"));
}

static void add_tests(struct buffer *out, const json_t *row)
{
    if (value_integer(row, "total") == 0)
        markup_add(out, "<td>");
    else
        add_out_of_total(out, row, "passed");
}

static void add_language(struct buffer *out, const json_t *row)
{
    markup_add(out, "<td>%s", value_text(row, "language"));
}

static void add_problem(struct buffer *out, const json_t *row)
{
    const json_t *result = value_has(row, "result") ? json_object_get(row, "result") : row;
    const json_t *diagnosis = json_object_get(row, "diagnosis");
    markup_add(out, "<td class='problem'><div>");
    if (mistakes_text_has_fix(row))
        markup_add(out, "<span class='badge good'>one fix</span> ");
    if (json_is_object(diagnosis))
        markup_add(out, "<code>%s</code> %s", value_text(diagnosis, "code"),
                   value_text(diagnosis, "message"));
    else if (!verdict_passes(codec_decode_verdict(row)))
        markup_add(out, "%s", report_text_message(result));
    markup_add(out, "</div>");
}

static void add_score(struct buffer *out, const json_t *row)
{
    double score = value_number(row, "score");
    if (!value_has(row, "score"))
        markup_add(out, "<td>");
    else
        markup_add(out, "<td class='number' data-value='%g'><b>%g</b>", score, score);
    if (value_has(row, "override"))
        markup_add(out, "<small>set by staff</small>");
    else if (value_flag(row, "late"))
        markup_add(out, "<small>late</small>");
}

static void add_attempts(struct buffer *out, const json_t *row)
{
    markup_number_cell(out, value_integer(row, "attempts"));
}

static void add_finished(struct buffer *out, const json_t *row)
{
    add_out_of_total(out, row, "finished");
}

static void add_hints(struct buffer *out, const json_t *row)
{
    size_t i;
    json_int_t hints = 0;
    const json_t *puzzle;
    json_array_foreach (json_object_get(row, "puzzles"), i, puzzle)
        hints += value_integer(puzzle, "hints");
    markup_number_cell(out, hints);
}

static void add_received(struct buffer *out, const json_t *row)
{
    markup_add(out, "<td class='time'>%s", value_text(row, "received_text"));
}

static void add_review(struct buffer *out, const json_t *row)
{
    markup_add(out, "<td>");
    markup_review_badges(out, row);
}

static bool any_is_marked(const json_t *rows)
{
    return review_text_count_marked(rows) > 0;
}

static const struct column result_columns[] = {
    {"Score", true, add_score, result_text_are_scored},
    {"Verdict", false, add_verdict},
    {"Tests", true, add_tests},
    {"Language", false, add_language},
    {"Review", false, add_review, any_is_marked},
    {"Problem", false, add_problem},
    {0},
};

static const struct column grade_columns[] = {
    {"Score", true, add_score},        {"Verdict", false, add_verdict},
    {"Tests", true, add_tests},        {"Attempts", true, add_attempts},
    {"Received", false, add_received}, {"Review", false, add_review, any_is_marked},
    {"Problem", false, add_problem},   {0},
};

static const struct column lab_columns[] = {
    {"Score", true, add_score},
    {"Finished", true, add_finished},
    {"Hints", true, add_hints},
    {"Review", false, add_review, any_is_marked},
    {"Moves / fewest, and time", false, lab_html_add_cell},
    {0},
};

/* Copies those that these rows want. */
static void choose_columns(struct column *chosen, const struct column *all, const json_t *rows)
{
    for (; all->heading; all++)
        if (!all->is_wanted || all->is_wanted(rows))
            *chosen++ = *all;
}

/* The first column is the field `key`, as a link. */
static void add_table(struct buffer *out, const json_t *rows, const char *heading, const char *key,
                      const struct column *all)
{
    struct column columns[LENGTH_OF(grade_columns) + LENGTH_OF(result_columns)] = {0};
    choose_columns(columns, all, rows);
    markup_add(out,
               MARKUP_FILTER
               "<div class='sheet'><table class='sortable'><thead><tr><th><button>%s</button>",
               heading);
    for (const struct column *column = columns; column->heading; column++)
        markup_add(out, "<th class='%s'><button>%s</button>", column->numeric ? "number" : "",
                   column->heading);
    markup_add(out, "<tbody>\n");
    size_t i;
    const json_t *row;
    json_array_foreach (rows, i, row) {
        markup_add(out, "<tr><td class='who'><a id='row-%zu' href='#entry-%zu'>%s</a>", i, i,
                   value_text(row, key));
        for (const struct column *column = columns; column->heading; column++)
            column->add_cell(out, row);
        markup_add(out, "\n");
    }
    markup_add(out, "</table></div>\n");
}

/* Rows counted by name: {name: {count, tone}}. */
static void tally_add(json_t *tally, const char *name, const char *tone, json_int_t count)
{
    count += value_integer(json_object_get(tally, name), "count");
    json_object_set_new(tally, name, json_pack("{sI ss}", "count", count, "tone", tone));
}

static const char *tally_largest(json_t *tally)
{
    const char *name, *largest = NULL;
    json_int_t most = -1;
    const json_t *entry;
    json_object_foreach (tally, name, entry)
        if (value_integer(entry, "count") > most) {
            most = value_integer(entry, "count");
            largest = name;
        }
    return largest;
}

/* Empties the tally. */
static void add_chart(struct buffer *out, const char *heading, json_t *tally, size_t whole)
{
    if (json_object_size(tally) == 0)
        return;
    markup_add(out, "<div class='card'><h2>%s</h2><ul>", heading);
    for (const char *name; (name = tally_largest(tally)); json_object_del(tally, name)) {
        const json_t *entry = json_object_get(tally, name);
        json_int_t count = value_integer(entry, "count");
        markup_add(
            out,
            "<li class='%s'><span>%s</span> <meter max='%zu' value='%lld' aria-hidden='true'>"
            "</meter><b>%lld</b>",
            value_text(entry, "tone"), name, whole, count, count);
    }
    markup_add(out, "</ul></div>\n");
}

static void add_fixable(struct buffer *out, const json_t *rows, const char *key)
{
    size_t i, count = 0;
    const json_t *row;
    json_array_foreach (rows, i, row) {
        if (!mistakes_text_has_fix(row))
            continue;
        if (count++ == 0)
            markup_add(out, "<p class='card fixable'><b>" MISTAKES_TEXT_FIXABLE "</b>");
        markup_add(out, "%s <a href='#entry-%zu'>%s</a>", count > 1 ? "," : "", i,
                   value_text(row, key));
    }
    if (count > 0)
        markup_add(out, "</p>\n");
}

static void add_charts(struct buffer *out, const json_t *rows)
{
    json_auto_t *verdicts = json_object(), *mistakes = json_object(), *reasons = json_object();
    json_auto_t *counted = mistakes_text_count(rows);
    size_t i, j;
    const json_t *row, *entry;
    json_array_foreach (counted, i, entry)
        tally_add(mistakes, value_text(entry, "code"), "plain", value_integer(entry, "count"));
    json_array_foreach (rows, i, row) {
        tally_add(verdicts, markup_verdict(row), markup_tone(row), 1);
        json_array_foreach (json_object_get(row, "review"), j, entry)
            tally_add(reasons, value_text(entry, "code"), "fair", 1);
    }
    markup_add(out, "<div class='charts'>");
    add_chart(out, "Verdicts", verdicts, json_array_size(rows));
    add_chart(out, "Common mistakes", mistakes, json_array_size(rows));
    add_chart(out, "For review", reasons, json_array_size(rows));
    markup_add(out, "</div>\n");
}

void class_table_add_results(struct buffer *out, const json_t *results)
{
    markup_add(out,
               "<header><div><p class='context'>Tower of Hanoi</p><h1>Submissions</h1></div>"
               "<p class='score'><b>%zu</b> of %zu passed</p></header>\n",
               result_text_count_passed(results), json_array_size(results));
    add_charts(out, results);
    add_fixable(out, results, "path");
    add_table(out, results, "Submission", "path", result_columns);
}

static void add_mean(struct buffer *out, const json_t *rows, double possible)
{
    size_t scored;
    double mean = score_text_mean(rows, &scored);
    if (scored > 0)
        markup_add(out, "<p class='score'>mean <b>%g</b> / %g</p>", mean, possible);
}

void class_table_add_grades(struct buffer *out, const char *title, const json_t *grades)
{
    const json_t *rows = json_object_get(grades, "grades");
    size_t count = json_array_size(rows);
    markup_add(out, "<header><div><p class='context'>Grades of %zu student%s</p><h1>%s</h1></div>",
               count, text_plural(count), title);
    add_mean(out, rows, value_number(grades, "possible"));
    markup_add(out, "</header>\n");
    markup_description(out, grades);
    add_charts(out, rows);
    add_fixable(out, rows, "user");
    add_table(out, rows, "Student", "user",
              value_flag(grades, "lab") ? lab_columns : grade_columns);
}
