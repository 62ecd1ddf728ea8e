#include "views/text/result_text.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "exercise/plan.h"
#include "views/text/cause_text.h"
#include "views/text/csv_writer.h"
#include "views/text/mistakes_text.h"
#include "views/text/report_text.h"
#include "views/text/review_text.h"
#include "views/text/score_text.h"
#include "views/text/table.h"
#include "wire/codec.h"

int result_text_exit_code(const json_t *result)
{
    bool withheld = value_has(result, "state") && !value_has(result, "verdict");
    return withheld ? 0 : verdict_exit_code(codec_decode_verdict(result));
}

/* A wrong method fails the tests that were solved, but must not hide one that was not. */
const json_t *result_text_first_failure(const json_t *result)
{
    bool by_method = codec_decode_verdict(result) == VERDICT_WRONG_METHOD;
    size_t i;
    const json_t *test;
    json_array_foreach (json_object_get(result, "tests"), i, test) {
        enum verdict verdict = codec_decode_verdict(test);
        if (!verdict_passes(verdict) && (by_method || verdict != VERDICT_WRONG_METHOD))
            return test;
    }
    return NULL;
}

bool result_text_shows_details(const json_t *result)
{
    return !value_is(result, "reveal", "verdict");
}

/* What is wrong, if anything is. */
static const char *message_of(const json_t *result)
{
    if (value_has(result, "diagnosis"))
        return value_text(json_object_get(result, "diagnosis"), "message");
    return verdict_passes(codec_decode_verdict(result)) ? "" : report_text_message(result);
}

static const char *code_of(const json_t *result)
{
    return value_text(json_object_get(result, "diagnosis"), "code");
}

static char *describe_tests(const json_t *result, char *text, size_t size)
{
    const json_t *failure = result_text_first_failure(result);
    char fails[64] = "", name[REPORT_TEXT_NAME_SIZE];
    if (report_text_has_own_input(failure))
        text_format(fails, sizeof fails, ", fails %s", report_text_name_test(failure, name));
    else if (failure && !value_has(result, "fixed_size"))
        text_format(fails, sizeof fails, ", fails n=%lld", value_integer(failure, "disks"));
    if (json_array_size(json_object_get(result, "tests")) == 0)
        return text_format(text, size, "-");
    return text_format(text, size, "%lld/%lld%s", value_integer(result, "passed"),
                       value_integer(result, "total"), fails);
}

/* A NULL text stands for any value. */
static bool any_has(const json_t *rows, const char *key, const char *text)
{
    size_t i;
    const json_t *row;
    json_array_foreach (rows, i, row)
        if (text ? value_is(row, key, text) : value_has(row, key))
            return true;
    return false;
}

struct result_columns result_text_choose_columns(const json_t *tests)
{
    bool has_values = any_has(tests, "exercise", "value"), has_own_input = false;
    for (size_t i = 0; i < json_array_size(tests); i++)
        has_own_input |= report_text_has_own_input(json_array_get(tests, i));
    return (struct result_columns){.has_own_input = has_own_input,
                                   .has_group = any_has(tests, "group", NULL),
                                   .has_step = any_has(tests, "step", NULL),
                                   .has_values = has_values};
}

struct result_cells result_text_fill_cells(const json_t *test, struct result_columns columns)
{
    struct result_cells cells;
    const char *unit = columns.has_values ? " moves" : "";
    if (columns.has_own_input)
        report_text_name_test(test, cells.test);
    else
        text_format(cells.test, sizeof cells.test, "%lld", value_integer(test, "disks"));
    if (value_is(test, "exercise", "value")) {
        text_format(cells.found, sizeof cells.found, "%s",
                    value_has(test, "found") ? value_text(test, "found") : "-");
        text_format(cells.expected, sizeof cells.expected, "%s",
                    value_has(test, "expected") ? value_text(test, "expected") : "-");
        return cells;
    }
    text_format(cells.found, sizeof cells.found, "%lld%s", value_integer(test, "moves"),
                unit[0] && value_integer(test, "moves") == 1 ? " move" : unit);
    text_format(cells.expected, sizeof cells.expected, "%s", value_text(test, "optimum"));
    return cells;
}

static void add_test(struct table *table, const json_t *test, struct result_columns columns)
{
    bool ran = !value_flag(test, "skipped");
    struct result_cells cells = result_text_fill_cells(test, columns);
    if (columns.has_group)
        table_add(table, "%s", value_text(test, "group"));
    table_add(table, "%s", cells.test);
    if (columns.has_step)
        table_add(table, "%s", value_text(test, "step"));
    report_text_add_verdict(table, test);
    table_add(table, "%s", ran ? cells.found : "-");
    table_add(table, "%s", cells.expected);
    table_add(table, ran ? "%lld ms" : "-", value_integer(test, "cpu_ms"));
    table_add(table, ran ? "%.1f MiB" : "-", value_number(test, "memory_kib") / 1024);
}

static void print_test_table(const json_t *tests)
{
    struct result_columns columns = result_text_choose_columns(tests);
    char alignments[16], headings[80];
    text_format(alignments, sizeof alignments, "%sr%slrrrr", columns.has_group ? "l" : "",
                columns.has_step ? "r" : "");
    text_format(headings, sizeof headings, "%s%s,%sVERDICT,%s,CPU,MEMORY",
                columns.has_group ? "GROUP," : "", columns.has_own_input ? "TEST" : "DISKS",
                columns.has_step ? "STEP," : "",
                columns.has_values ? "ANSWER,EXPECTED" : "MOVES,OPTIMUM");
    struct table table;
    table_init(&table, alignments, headings);
    size_t i;
    const json_t *test;
    json_array_foreach (tests, i, test)
        add_test(&table, test, columns);
    table_finish(&table);
}

static void print_quoted(const char *heading, const char *text)
{
    if (!text[0])
        return;
    terminal_print(stdout, TONE_FAINT, heading);
    terminal_print_indented(stdout, "    ", text);
}

/* The message of an illegal move is a whole sentence, with the move's number. */
static void print_fault(const json_t *test)
{
    const json_t *at = json_object_get(test, "at");
    if (text_starts_with(value_text(test, "message"), "Move ") && value_has(at, "line"))
        printf("%s (Line %lld of your output.)\n", value_text(test, "message"),
               value_integer(at, "line"));
    else
        report_text_print_verdict(test);
    cause_text_print_output(test);
}

/* The fault comes last, so that its cause can follow it. */
static void print_failure(const json_t *test)
{
    char puzzle[REPORT_TEXT_SIZE];
    enum verdict verdict = codec_decode_verdict(test);
    json_auto_t *reading = value_pick(test, "first_wasted", "notation", "ignored");
    printf("\nWith %s:\n", report_text_describe_puzzle(test, NULL, puzzle, sizeof puzzle));
    print_quoted("its input:\n", value_text(test, "input"));
    print_quoted("the end of its stderr:\n", value_text(test, "stderr"));
    report_text_print_details(reading);
    if (verdict == VERDICT_ILLEGAL || verdict == VERDICT_UNFINISHED)
        report_text_print_board(test, &(struct board_text){0});
    putchar('\n');
    print_fault(test);
}

json_t *result_text_gather_notes(const json_t *result)
{
    json_t *notes = json_array();
    size_t i;
    const json_t *test;
    value_extend_distinct(notes, json_object_get(result, "notes"));
    json_array_foreach (json_object_get(result, "tests"), i, test)
        value_extend_distinct(notes, json_object_get(test, "notes"));
    return notes;
}

static void print_remarks(const json_t *result)
{
    json_auto_t *remarks = value_pick(result, "called", "review");
    json_object_set_new(remarks, "notes", result_text_gather_notes(result));
    report_text_print_details(remarks);
}

void result_text_print_tests(const json_t *result)
{
    const json_t *tests = json_object_get(result, "tests"),
                 *failure = result_text_first_failure(result);
    char count[64];
    printf("%s: ", value_text(result, "path"));
    if (!value_has(result, "verdict")) {
        puts("the results are hidden until the deadline");
        return;
    }
    terminal_print(stdout, report_text_tone(result), value_text(result, "verdict"));
    if (json_array_size(tests) == 0 || codec_decode_verdict(result) == VERDICT_FIXED_SIZE) {
        printf(": %s\n", value_text(result, "message"));
        print_quoted("the compiler said:\n", value_text(result, "compiler_output"));
        print_remarks(result);
        return;
    }
    printf(" (%s)\n\n", describe_tests(result, count, sizeof count));
    print_test_table(tests);
    print_remarks(result);
    if (failure && result_text_shows_details(result))
        print_failure(failure);
    else if (failure)
        printf("\n%s\n", value_text(failure, "message"));
}

void result_text_print_cause(const json_t *result)
{
    if (!value_has(result, "verdict"))
        return;
    cause_text_print(result);
    if (value_flag(result, "searching") && !value_is(result, "reveal", "hint"))
        printf("The search for a fix has not ended. See 'hanoi results %lld' in a moment.\n",
               value_integer(result, "id"));
    score_text_print_result(result);
}

void result_text_print_one(const json_t *result)
{
    result_text_print_tests(result);
    result_text_print_cause(result);
}

static bool is_listed(const json_t *names, const char *name)
{
    size_t i;
    const json_t *item;
    json_array_foreach (names, i, item)
        if (json_is_string(item) && strcmp(json_string_value(item), name) == 0)
            return true;
    return false;
}

static void print_other_options(const json_t *results)
{
    static const char *const options[] = {"",
                                          "--any-size",
                                          "--to any",
                                          "--any-size with --to any",
                                          "--call auto",
                                          ("--expect '" PLAN_COUNT_TEMPLATE "'")};
    enum { ANY_SIZE = 1, TO_ANY, BOTH, CALL, EXPECT };
    size_t i, counts[LENGTH_OF(options)] = {0};
    const json_t *result;
    json_array_foreach (results, i, result) {
        if (value_has(result, "reveal")) /* a student's, who cannot change the options */
            continue;
        const json_t *names = json_object_get(result, "accepted_by");
        counts[ANY_SIZE * is_listed(names, "any-size") + TO_ANY * is_listed(names, "to-any")]++;
        counts[CALL] += is_listed(names, "call");
        counts[EXPECT] += is_listed(names, "expect");
    }
    counts[BOTH] += counts[BOTH] ? counts[ANY_SIZE] + counts[TO_ANY] : 0;
    for (size_t needs = 1; needs < LENGTH_OF(options); needs++)
        if (counts[needs] > 0)
            printf("%s would accept %zu more.\n", options[needs], counts[needs]);
}

size_t result_text_count_passed(const json_t *results)
{
    size_t i, passed = 0;
    const json_t *result;
    json_array_foreach (results, i, result)
        passed += verdict_passes(codec_decode_verdict(result));
    return passed;
}

static void print_summary(const json_t *results)
{
    json_auto_t *failures = json_object();
    size_t i;
    const json_t *result;
    json_array_foreach (results, i, result)
        if (!verdict_passes(codec_decode_verdict(result)))
            value_count(failures, report_text_verdict(result, ""));
    printf("\n%zu of %zu passed", result_text_count_passed(results), json_array_size(results));
    const char *verdict, *separator = "; ";
    json_t *count;
    json_object_foreach (failures, verdict, count) {
        printf("%s%lld %s", separator, json_integer_value(count), verdict);
        separator = ", ";
    }
    puts(".");
    mistakes_text_print(results, "path");
    print_other_options(results);
}

bool result_text_are_scored(const json_t *results)
{
    return any_has(results, "score", NULL);
}

static bool message_has_line(const json_t *result)
{
    return strstr(message_of(result), " on line ") || strstr(message_of(result), " in cell ");
}

/* The message of a crash or a compiler has its line already, and says more than its code. */
static void add_problem(struct table *table, const json_t *result)
{
    char line[CAUSE_TEXT_SIZE];
    const json_t *diagnosis = json_object_get(result, "diagnosis");
    if (!json_is_object(diagnosis) || value_is(diagnosis, "code", "crash") ||
        value_is(diagnosis, "code", "does-not-compile"))
        table_add(table, "%s", message_of(result));
    else if (value_has(diagnosis, "line") && !message_has_line(result))
        table_add(table, "%s, %s: %s", code_of(result),
                  cause_text_describe_line(value_integer(diagnosis, "cell"),
                                           value_integer(diagnosis, "line"), line),
                  message_of(result));
    else
        table_add(table, "%s: %s", code_of(result), message_of(result));
}

void result_text_print_table(const json_t *results)
{
    struct table table;
    bool scored = result_text_are_scored(results);
    table_init(&table, scored ? "rllrll" : "rllll",
               scored ? "ID,SUBMISSION,VERDICT,SCORE,TESTS,DIAGNOSIS"
                      : "ID,SUBMISSION,VERDICT,TESTS,DIAGNOSIS");
    size_t i;
    const json_t *result;
    json_array_foreach (results, i, result) {
        char tests[64], score[SCORE_TEXT_SIZE];
        table_add(&table, value_has(result, "id") ? "%lld" : "-", value_integer(result, "id"));
        table_add(&table, "%s", value_text(result, "path"));
        report_text_add_verdict(&table, result);
        if (scored)
            table_add(&table, "%s", score_text_describe_score(result, score));
        table_add(&table, "%s", describe_tests(result, tests, sizeof tests));
        add_problem(&table, result);
    }
    table_finish(&table);
    if (review_text_count_marked(results) > 0)
        putchar('\n');
    review_text_print_table(results, "SUBMISSION", "path");
    print_summary(results);
}

void result_text_print_csv(const json_t *results)
{
    struct csv_writer csv = {0};
    csv_writer_add_headings(
        &csv,
        "path,verdict,passed,total,language,diagnosis,message,score," REVIEW_TEXT_CSV_HEADINGS);
    csv_writer_end_row(&csv);
    size_t i;
    const json_t *result;
    json_array_foreach (results, i, result) {
        csv_writer_add_text(&csv, value_text(result, "path"));
        csv_writer_add_text(&csv, report_text_verdict(result, ""));
        csv_writer_add_number(&csv, value_number(result, "passed"));
        csv_writer_add_number(&csv, value_number(result, "total"));
        csv_writer_add_text(&csv, value_text(result, "language"));
        csv_writer_add_text(&csv, code_of(result));
        csv_writer_add_text(&csv, message_of(result));
        csv_writer_add_field(&csv, result, "score");
        review_text_add_csv(&csv, result);
        csv_writer_end_row(&csv);
    }
    csv_writer_finish(&csv);
}
