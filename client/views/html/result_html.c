#include "views/html/result_html.h"

#include "views/html/cause_html.h"
#include "views/html/lab_html.h"
#include "views/html/markup.h"
#include "views/html/report_html.h"
#include "views/text/result_text.h"
#include "wire/codec.h"

static void add_header(struct buffer *out, const char *context, const char *name,
                       const json_t *scored)
{
    markup_add(out, "<header><div><p class='context'>%s</p><h1>%s</h1></div>", context, name);
    if (value_has(scored, "score"))
        markup_add(out, "<p class='score'><b>%g</b> / %g</p>", value_number(scored, "score"),
                   value_number(scored, "possible"));
    markup_add(out, "</header>\n");
}

static void add_facts(struct buffer *out, const json_t *result)
{
    markup_add(out, "<dl class='facts'>");
    markup_fact(out, "Student", value_text(result, "user"));
    markup_fact(out, "Language", value_text(result, "language"));
    markup_fact(out, "Called as", value_text(json_object_get(result, "called"), "example"));
    if (value_has(result, "recursive"))
        markup_fact(out, "Recursive", value_flag(result, "recursive") ? "yes" : "no");
    if (value_has(result, "attempt"))
        markup_add(out, "<div><dt>Attempt</dt><dd>%lld</dd></div>",
                   value_integer(result, "attempt"));
    markup_fact(out, value_flag(result, "late") ? "Received late" : "Received",
                value_text(result, "received_text"));
    if (value_number(result, "penalty") > 0)
        markup_add(out, "<div><dt>Penalty</dt><dd>%g&#37; off the %g earned</dd></div>",
                   value_number(result, "penalty"), value_number(result, "earned"));
    markup_add(out, "</dl>\n");
}

static void add_group(struct buffer *out, const json_t *group)
{
    markup_add(out, "<tr><td>%s%s<td>", value_text(group, "name"),
               value_flag(group, "hidden") ? " (hidden)" : "");
    markup_badge(out, group);
    markup_add(out, "<td class='number'>%lld / %lld<td class='number'>%g / %g\n",
               value_integer(group, "passed"), value_integer(group, "total"),
               value_number(group, "score"), value_number(group, "possible"));
}

static void add_groups(struct buffer *out, const json_t *groups)
{
    if (json_array_size(groups) == 0)
        return;
    markup_add(out, "<h2>Points</h2><div class='sheet'><table class='groups'><thead><tr><th>Group"
                    "<th>Verdict<th class='number'>Tests passed<th class='number'>Points<tbody>\n");
    size_t i;
    const json_t *group;
    json_array_foreach (groups, i, group)
        add_group(out, group);
    markup_add(out, "</table></div>\n");
}

static void add_test_row(struct buffer *out, const json_t *test, struct result_columns columns)
{
    struct result_cells cells = result_text_fill_cells(test, columns);
    markup_add(out, "<tr>");
    if (value_has(test, "group"))
        markup_add(out, "<td>%s", value_text(test, "group"));
    markup_add(out, "<td class='number'>%s", cells.test);
    if (columns.has_step)
        markup_add(out, "<td class='number'>%s", value_text(test, "step"));
    markup_add(out, "<td>");
    markup_badge(out, test);
    if (value_flag(test, "skipped"))
        markup_add(out, "<td colspan='4'>\n");
    else
        markup_add(out,
                   "<td class='number'>%s<td class='number'>%s<td class='number'>%lld ms"
                   "<td class='number'>%lld MiB\n",
                   cells.found, cells.expected, value_integer(test, "cpu_ms"),
                   (value_integer(test, "memory_kib") + 1023) / 1024);
}

static void add_test_table(struct buffer *out, const json_t *tests)
{
    markup_add(out, "<h2>Tests</h2><div class='sheet'><table class='tests'><thead><tr>");
    struct result_columns columns = result_text_choose_columns(tests);
    if (columns.has_group)
        markup_add(out, "<th>Group");
    markup_add(out, "<th class='number'>%s", columns.has_own_input ? "Test" : "Disks");
    if (columns.has_step)
        markup_add(out, "<th class='number'>Step");
    markup_add(out,
               "<th>Verdict<th class='number'>%s<th class='number'>%s<th class='number'>CPU"
               "<th class='number'>Memory<tbody>\n",
               columns.has_values ? "Answer" : "Moves",
               columns.has_values ? "Expected" : "Optimum");
    size_t i;
    const json_t *test;
    json_array_foreach (tests, i, test)
        add_test_row(out, test, columns);
    markup_add(out, "</table></div>\n");
}

static void add_test(struct buffer *out, const json_t *test, bool open)
{
    const json_t *at = json_object_get(test, "at");
    markup_add(out, "<details class='card'%s><summary>", open ? " open" : "");
    if (value_has(test, "group"))
        markup_add(out, "%s: ", value_text(test, "group"));
    report_html_add_puzzle(out, test);
    markup_add(out, " ");
    markup_badge(out, test);
    markup_add(out, "</summary><p class='message'>");
    if (value_has(at, "line"))
        markup_add(out, "Line %lld of its output: ", value_integer(at, "line"));
    markup_add(out, "%s</p>", value_text(test, "message"));
    cause_html_add_output(out, test);
    report_html_add_evidence(out, test);
    markup_add(out, "</details>\n");
}

static void add_tests(struct buffer *out, const json_t *result, enum result_html_depth depth)
{
    const json_t *tests = json_object_get(result, "tests"),
                 *failure = result_text_first_failure(result);
    if (json_array_size(tests) == 0)
        return;
    if (!result_text_shows_details(result)) {
        add_test_table(out, tests);
        return;
    }
    if (failure) {
        markup_add(out, "<h2>The first test that fails</h2>");
        add_test(out, failure, true);
    }
    add_test_table(out, tests);
    size_t i;
    const json_t *test;
    json_array_foreach (tests, i, test)
        if (depth == RESULT_HTML_EVERY_TEST && test != failure && !value_flag(test, "skipped"))
            add_test(out, test, false);
}

static void add_findings(struct buffer *out, const json_t *result, enum result_html_depth depth)
{
    json_auto_t *notes = result_text_gather_notes(result);
    report_html_add_verdict(out, result);
    cause_html_add(out, result);
    markup_review(out, result);
    markup_notes(out, notes, result);
    add_facts(out, result);
    markup_quote(out, "The compiler said", value_text(result, "compiler_output"));
    add_groups(out, json_object_get(result, "groups"));
    add_tests(out, result, depth);
}

void result_html_add_result(struct buffer *out, const json_t *result, enum result_html_depth depth)
{
    add_header(out,
               value_has(result, "assignment") ? value_text(result, "assignment") : "Submission",
               value_text(result, "path"), result);
    add_findings(out, result, depth);
}

void result_html_add_grade(struct buffer *out, const char *title, const json_t *assignment,
                           const json_t *grade, enum result_html_depth depth)
{
    const json_t *override = json_object_get(grade, "override");
    add_header(out, title, value_text(grade, "user"), grade);
    markup_description(out, assignment);
    if (value_has(grade, "comment"))
        markup_add(out, "<p class='note'><b>Comment from staff</b> %s</p>\n",
                   value_text(grade, "comment"));
    if (json_is_object(override))
        markup_add(out, "<p class='note'><b>Score set by <bdi>%s</bdi></b> %s</p>\n",
                   value_text(override, "by"), value_text(override, "why"));
    if (value_integer(grade, "pending") > 0)
        markup_add(out, "<p class='note'><b>Note</b> A submission is still to be judged.</p>\n");
    if (value_has(grade, "puzzles")) {
        markup_review(out, grade);
        lab_html_add_table(out, grade);
        return;
    }
    if (!value_has(grade, "result")) {
        report_html_add_verdict(out, grade);
        markup_review(out, grade);
        return;
    }
    json_auto_t *result = json_copy(json_object_get(grade, "result"));
    json_object_del(result, "user"); /* the header has it */
    json_object_set(result, "review", json_object_get(grade, "review"));
    add_findings(out, result, depth);
}
