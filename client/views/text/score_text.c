#include "views/text/score_text.h"

#include "base/text.h"
#include "views/text/report_text.h"
#include "wire/value.h"

char *score_text_describe_score(const json_t *scored, char text[SCORE_TEXT_SIZE])
{
    if (!value_has(scored, "score"))
        return text_format(text, SCORE_TEXT_SIZE, "-");
    return text_format(text, SCORE_TEXT_SIZE, "%.10g/%.10g", value_number(scored, "score"),
                       value_number(scored, "possible"));
}

char *score_text_describe_lateness(const json_t *scored, char text[SCORE_TEXT_SIZE])
{
    if (value_number(scored, "penalty") > 0)
        return text_format(text, SCORE_TEXT_SIZE, "late, -%g%%", value_number(scored, "penalty"));
    return text_format(text, SCORE_TEXT_SIZE, "%s", value_flag(scored, "late") ? "late" : "");
}

double score_text_mean(const json_t *rows, size_t *count)
{
    double sum = 0;
    size_t i;
    const json_t *row;
    *count = 0;
    json_array_foreach (rows, i, row) {
        sum += value_number(row, "score");
        *count += value_has(row, "score");
    }
    return *count ? sum / (double)*count : 0;
}

static void print_history(const json_t *history)
{
    struct table table;
    putchar('\n');
    table_init(&table, "rlllr", "JUDGEMENT,WHEN,BY,VERDICT,SCORE");
    size_t i;
    const json_t *entry;
    json_array_foreach (history, i, entry) {
        table_add(&table, "%zu", i + 1);
        table_add(&table, "%s", value_text(entry, "created_text"));
        table_add(&table, "%s", value_text(entry, "by"));
        report_text_add_verdict(&table, entry);
        table_add(&table, value_has(entry, "score") ? "%.10g" : "-", value_number(entry, "score"));
    }
    table_finish(&table);
}

void score_text_print_result(const json_t *result)
{
    char score[SCORE_TEXT_SIZE], lateness[SCORE_TEXT_SIZE];
    const json_t *groups = json_object_get(result, "groups"), *group;
    size_t i;
    if (value_has(result, "attempt") && !value_has(result, "score"))
        puts(value_is(result, "verdict", "unreadable")
                 ? "\nThis has no score. It is marked for staff to look at."
                 : "\nThis has no score, and costs no attempt.");
    if (value_has(result, "score")) {
        score_text_describe_lateness(result, lateness);
        printf("\nScore: %s (", score_text_describe_score(result, score));
        json_array_foreach (groups, i, group)
            printf("%s%s %s", i ? ", " : "", value_text(group, "name"),
                   score_text_describe_score(group, score));
        printf("%s%s)\n", lateness[0] ? "; " : "", lateness);
    }
    if (json_array_size(json_object_get(result, "history")) > 1)
        print_history(json_object_get(result, "history"));
    if (value_flag(result, "withdrawn"))
        puts("\nStaff have withdrawn this submission, so it does not count.");
    score_text_print_actions(json_object_get(result, "actions"));
}

static void add_remarks(struct table *table, const json_t *row)
{
    char lateness[SCORE_TEXT_SIZE];
    const char *remark =
        value_has(row, "error")         ? report_text_message(row)
        : value_flag(row, "withdrawn")  ? "withdrawn"
        : value_flag(row, "superseded") ? "already imported, but newer work came after it"
        : value_flag(row, "duplicate")  ? "already imported"
                                        : value_text(json_object_get(row, "diagnosis"), "code");
    score_text_describe_lateness(row, lateness);
    table_add(table, "%s%s%s", lateness, lateness[0] && remark[0] ? "; " : "", remark);
}

void score_text_print_submissions(const json_t *submissions)
{
    struct table table;
    table_init(&table, "rlllrl", "ID,STUDENT,RECEIVED,VERDICT,SCORE,NOTES");
    size_t i;
    const json_t *row;
    json_array_foreach (submissions, i, row) {
        char score[SCORE_TEXT_SIZE];
        table_add(&table, value_has(row, "id") ? "%lld" : "-", value_integer(row, "id"));
        table_add(&table, "%s", value_text(row, value_has(row, "user") ? "user" : "path"));
        table_add(&table, "%s", value_text(row, "received_text"));
        report_text_add_verdict(&table, row);
        table_add(&table, "%s", score_text_describe_score(row, score));
        add_remarks(&table, row);
    }
    table_finish(&table);
}

void score_text_print_changes(const json_t *changes)
{
    if (json_array_size(changes) == 0)
        return;
    struct table table;
    putchar('\n');
    table_init(&table, "lrrl", "STUDENT,OLD SCORE,NEW SCORE,NOTES");
    size_t i;
    const json_t *change;
    json_array_foreach (changes, i, change) {
        char text[SCORE_TEXT_SIZE];
        const json_t *after = json_object_get(change, "after");
        table_add(&table, "%s", value_text(change, "user"));
        table_add(&table, "%s", score_text_describe_score(json_object_get(change, "before"), text));
        table_add(&table, "%s", score_text_describe_score(after, text));
        table_add(&table, "%s", score_text_describe_lateness(after, text));
    }
    table_finish(&table);
}

void score_text_print_actions(const json_t *actions)
{
    if (json_array_size(actions) == 0)
        return;
    struct table table;
    putchar('\n');
    table_init(&table, "llll", "WHEN,BY,ACTION,WHY");
    size_t i;
    const json_t *action;
    json_array_foreach (actions, i, action) {
        char when[TERMINAL_TIME_SIZE];
        table_add(&table, "%s", terminal_format_time(value_integer(action, "created"), when));
        table_add(&table, "%s", value_text(action, "by"));
        table_add(&table, "%s%s%s", value_text(action, "action"),
                  value_has(action, "detail") ? " " : "", value_text(action, "detail"));
        table_add(&table, "%s", value_text(action, "why"));
    }
    table_finish(&table);
}
