#include "views/text/assignment_text.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "exercise/placeholder.h"
#include "exercise/plan.h"
#include "notation/writer.h"
#include "puzzle/options.h"
#include "puzzle/report.h"
#include "submission/filename.h"
#include "views/text/lab_text.h"
#include "views/text/report_text.h"
#include "views/text/score_text.h"
#include "views/text/table.h"
#include "wire/value.h"

static void write_moves(const struct notation *notation, const struct labels *labels,
                        const char *total, struct buffer *out)
{
    static const struct move moves[] = {
        {.from = 0, .to = 1, .disk = 1},
        {.from = 0, .to = 2, .disk = 2},
        {.from = 1, .to = 2, .disk = 1},
    };
    struct writer *writer = writer_new(notation, labels);
    writer_set_total(writer, total);
    writer_begin(writer, LENGTH_OF(moves), out);
    writer_add(writer, moves, LENGTH_OF(moves), out);
    writer_end(writer, out);
    writer_free(writer);
}

bool assignment_text_write_example(const json_t *settings, struct buffer *out)
{
    struct plan plan;
    struct error unused;
    if (!plan_init(&plan, settings, &unused) || plan_asks_for_value(&plan) ||
        (!plan.reader.notation && !plan.reader.labels))
        return false;
    const char *wanted = plan.reader.notation ? plan.reader.notation : "arrows";
    int pegs = plan.puzzles[0].pegs;
    struct notation notation;
    struct labels labels = {0};
    if (!notation_parse(&notation, wanted, pegs, &unused) || notation_is_boards(&notation) ||
        !labels_parse(&labels, plan.reader.labels, pegs, &unused))
        return false;
    write_moves(&notation, &labels, plan.reader.total, out);
    return true;
}

static void write_value(const struct plan *plan, struct buffer *out)
{
    if (plan->expect_from) {
        buffer_append_string(
            out, "The answer is compared with that of the teacher's program, word by word.\n");
        return;
    }
    buffer_printf(out, "The answer is: %s\n", plan->expect);
    placeholder_explain(plan->expect, out);
    buffer_append_string(out, plan->reader.exact
                                  ? "It must be written in exactly that way, with nothing else.\n"
                                  : "You may print words around it, but only one answer.\n");
}

static void write_function(const struct plan *plan, struct buffer *out)
{
    if (plan->call_mode == CALL_AUTO) {
        buffer_append_string(out,
                             "Write a function that solves the puzzle. It may have any name.\n");
    } else {
        buffer_append_string(out, "Write the function ");
        signature_write(&plan->signature, NULL, NULL, out);
        buffer_append_string(out, ".\nIt is called like this: ");
        signature_write(&plan->signature, plan_last_puzzle(plan), plan->reader.labels, out);
        buffer_append_string(out, "\n");
    }
    buffer_printf(out, "%s\nYour main and your own calls of the function are not run.\n",
                  plan->place ? plan_place_demand(plan)
                  : plan_asks_for_value(plan)
                      ? "The function may print its answer, or return it."
                      : "The function may print its moves, or return them.");
}

static void write_format(const struct reader_options *reader, struct buffer *out)
{
    if (reader->total)
        buffer_printf(out, "Print the number of moves %s move.\n",
                      strcmp(reader->total, "first") == 0 ? "before the first" : "after the last");
    if (reader->exact && reader->notation)
        buffer_append_string(out, "Write the moves exactly as in the example. Print nothing else, "
                                  "not even a prompt.\n");
}

static void write_cases(const struct plan *plan, struct buffer *out)
{
    buffer_printf(out, "Here all the tests are cases of one run%s. Answer them in order.\n",
                  plan->args ? "" : ", which gets no argument");
    if (plan->cases_mode == CASES_COUNT)
        buffer_append_string(out, "The first line of stdin is the number of cases.\n");
    else if (plan->cases_mode == CASES_EOF)
        buffer_append_string(out, "Read cases until stdin ends.\n");
    else
        buffer_printf(out, "After the last case comes the line '%s'. Do not answer it.\n",
                      plan->cases_end);
}

void assignment_text_write_task(const json_t *settings, struct buffer *out)
{
    struct plan plan;
    struct error unused;
    if (!plan_init(&plan, settings, &unused))
        return;
    if (plan_wants_function(&plan))
        write_function(&plan, out);
    else if (plan.lenient)
        buffer_append_string(out, "A right function is accepted in place of a program.\n");
    if (plan.args && !plan_wants_function(&plan))
        buffer_printf(out, "Here the program's arguments are: %s\n",
                      plan.args[0] ? plan.args : "none");
    write_format(&plan.reader, out);
    if (plan_asks_for_value(&plan))
        write_value(&plan, out);
    if (plan.cases)
        write_cases(&plan, out);
    if (plan.recursion)
        buffer_printf(out, "The %s must be found %s recursion.\n",
                      plan_asks_for_value(&plan) ? "answer" : "moves",
                      plan.recursion == RECURSION_YES ? "by" : "without");
}

enum { LINE_SIZE = 1200 };

static void print_lines(const char *indent, struct buffer *text)
{
    char line[LINE_SIZE];
    for (const char *at = buffer_string(text), *end; (end = strchr(at, '\n')); at = end + 1)
        printf("%s%s\n", indent, text_clean(line, sizeof line, at, (size_t)(end - at)));
}

static void print_list(const char *label, const json_t *list)
{
    size_t i;
    const json_t *item;
    json_array_foreach (list, i, item) {
        const char *name = json_string_value(item);
        text_skip_prefix(&name, FILENAME_HELPERS);
        printf("%-11s%s\n", i ? "" : label, name);
    }
}

static void print_lateness(const json_t *assignment)
{
    if (!value_has(assignment, "late_penalty"))
        puts("Late work  is refused");
    else if (value_has(assignment, "late_period"))
        printf("Late work  loses %g%% for each %s or part of one\n",
               value_number(assignment, "late_penalty"), value_text(assignment, "late_period"));
    else
        printf("Late work  loses %g%%\n", value_number(assignment, "late_penalty"));
}

static const char *describe_reveal(const json_t *assignment)
{
    return value_is(assignment, "reveal", "verdict") ? "only the verdict"
           : value_is(assignment, "reveal", "line")  ? "the probable bug, and its line"
           : value_is(assignment, "reveal", "fix")   ? "the probable bug, its line, and a fix"
                                                     : "the probable bug";
}

static void print_deadline_and_points(const json_t *assignment)
{
    if (value_has(assignment, "due")) {
        printf("Due        %s%s\n", value_text(assignment, "due_text"),
               value_flag(assignment, "extended") ? " (extended)" : "");
        print_lateness(assignment);
        if (value_has(assignment, "late_until"))
            printf("           and is refused after %s\n",
                   value_text(assignment, "late_until_text"));
    }
    printf("Points     %.10g\n", value_number(assignment, "possible"));
}

static void print_handing_in(const json_t *assignment)
{
    printf("Attempts   %lld used", value_integer(assignment, "attempts_used"));
    if (value_has(assignment, "attempts"))
        printf(" of %lld", value_integer(assignment, "attempts"));
    printf("; the %s one counts\n", value_text(assignment, "count"));
    printf("Feedback   %s\n", describe_reveal(assignment));
    print_list("Languages", json_object_get(assignment, "languages"));
    print_list("Run with", json_object_get(assignment, "with"));
}

static bool asks_for_value(const json_t *group)
{
    const json_t *settings = json_object_get(group, "settings");
    return value_has(settings, "expect") || value_has(settings, "expect-from");
}

static void print_scoring(const json_t *group)
{
    char heading[128];
    putchar('\n');
    terminal_print(stdout, TONE_STRONG,
                   text_format(heading, sizeof heading, "Group %s", value_text(group, "name")));
    printf("%s: %.10g point%s, ", value_flag(group, "hidden") ? " (hidden)" : "",
           value_number(group, "possible"), value_number(group, "possible") == 1 ? "" : "s");
    const char *wanted = asks_for_value(group) ? "right" : "optimal";
    if (value_is(group, "scoring", "each"))
        printf("shared among the %s answers", wanted);
    else
        printf("if every answer is %s", wanted);
    if (value_number(group, "solved_share") > 0 && !asks_for_value(group))
        printf("; %g%% of that for a longer solution", value_number(group, "solved_share"));
    puts(value_flag(group, "personal") ? ". Each student has their own start." : ".");
}

static void print_settings(const json_t *settings)
{
    json_auto_t *rest = json_copy((json_t *)settings);
    /* The task and the table of tests show these. */
    for (const struct option_spec *option = puzzle_options; option->name; option++)
        json_object_del(rest, option->name);
    static const char *const shown[] = {"input",  "call",        "answer", "recursion",
                                        "expect", "expect-from", "step",   "args"};
    for (size_t i = 0; i < LENGTH_OF(shown); i++)
        json_object_del(rest, shown[i]);
    const char *key;
    json_t *value;
    char line[LINE_SIZE];
    json_object_foreach (rest, key, value)
        puts(text_format(line, sizeof line, "%s = %s", key, json_string_value(value)));
}

static void print_task(const json_t *settings)
{
    struct buffer task = {0};
    assignment_text_write_task(settings, &task);
    print_lines("", &task);
    buffer_deinit(&task);
}

static bool wants_function(const json_t *group)
{
    struct plan plan;
    struct error unused;
    return plan_init(&plan, json_object_get(group, "settings"), &unused) &&
           plan_wants_function(&plan);
}

static void print_example(const json_t *settings)
{
    struct buffer example = {0};
    if (assignment_text_write_example(settings, &example)) {
        puts(ASSIGNMENT_TEXT_EXAMPLE_HEADING);
        print_lines("    ", &example);
    }
    buffer_deinit(&example);
}

static void add_input(struct table *table, const char *input)
{
    struct buffer shown = {0};
    for (const char *at = input; *at; at++)
        buffer_append(&shown, *at == '\n' ? "\\n" : at, *at == '\n' ? 2 : 1);
    table_add(table, "%s", buffer_string(&shown));
    buffer_deinit(&shown);
}

/* A function gets no stdin, and the fewest moves may be the very value that is asked for. */
static void print_tests(const json_t *tests, bool has_input, bool has_optimum)
{
    struct table table;
    char alignment[8], headings[32];
    text_format(alignment, sizeof alignment, "%sl%s", has_input ? "l" : "", has_optimum ? "r" : "");
    table_init(&table, alignment,
               text_format(headings, sizeof headings, "%sPUZZLE%s", has_input ? "STDIN," : "",
                           has_optimum ? ",FEWEST MOVES" : ""));
    size_t i;
    const json_t *test;
    json_array_foreach (tests, i, test) {
        char puzzle[REPORT_TEXT_SIZE];
        if (has_input)
            add_input(&table, value_text(test, "input"));
        table_add(&table, "%s", report_text_describe_puzzle(test, NULL, puzzle, sizeof puzzle));
        if (has_optimum)
            table_add(&table, "%s", value_has(test, "optimum") ? value_text(test, "optimum") : "?");
    }
    table_finish(&table);
}

static void print_introduction(const json_t *groups)
{
    size_t i, functions = 0, values = 0;
    const json_t *group;
    json_array_foreach (groups, i, group) {
        functions += wants_function(group);
        values += asks_for_value(group);
    }
    putchar('\n');
    if (functions)
        puts("Your function is called once for each row below, if its group asks for a function.");
    if (!functions || functions < json_array_size(groups))
        printf("Your program runs once for each row below. It gets the number of disks as its\n"
               "first argument, and the row's text on stdin. It must print %s.\n",
               values ? "what the group asks for" : "the moves in order");
    if (values == json_array_size(groups))
        puts("A position such as CCA gives each disk's peg, smallest disk first.");
    else
        puts("A move names the source and then the target, as in 'A -> C' or\n"
             "'Move disk 1 from A to C', unless the group sets a notation. A position such as CCA\n"
             "gives each disk's peg, smallest disk first.");
}

static void print_groups(const json_t *assignment)
{
    print_handing_in(assignment);
    print_introduction(json_object_get(assignment, "groups"));
    size_t i;
    const json_t *group;
    json_array_foreach (json_object_get(assignment, "groups"), i, group) {
        print_scoring(group);
        print_task(json_object_get(group, "settings"));
        print_settings(json_object_get(group, "settings"));
        print_example(json_object_get(group, "settings"));
        print_tests(json_object_get(group, "tests"), !wants_function(group),
                    !asks_for_value(group));
    }
}

void assignment_text_print(const json_t *assignment)
{
    terminal_print(stdout, TONE_STRONG, value_text(assignment, "name"));
    printf("%s%s\n\n", value_has(assignment, "title") ? ": " : "", value_text(assignment, "title"));
    if (value_flag(assignment, "withdrawn"))
        puts("This assignment is withdrawn. Students do not see it.\n");
    if (value_has(assignment, "description"))
        printf("%s\n\n", value_text(assignment, "description"));
    print_deadline_and_points(assignment);
    if (value_flag(assignment, "lab"))
        lab_text_print_puzzles(assignment);
    else
        print_groups(assignment);
    score_text_print_actions(json_object_get(assignment, "actions"));
}

void assignment_text_print_table(const json_t *assignments)
{
    struct table table;
    table_init(&table, "llrrl", "NAME,DUE,POINTS,ATTEMPTS,TITLE");
    size_t i;
    const json_t *row;
    json_array_foreach (assignments, i, row) {
        table_add(&table, "%s", value_text(row, "name"));
        table_add(&table, "%s", value_has(row, "due") ? value_text(row, "due_text") : "-");
        table_add(&table, "%.10g", value_number(row, "possible"));
        table_add(&table, value_has(row, "attempts") ? "%lld of %lld" : "%lld",
                  value_integer(row, "attempts_used"), value_integer(row, "attempts"));
        table_add(&table, "%s", value_text(row, "title"));
    }
    table_finish(&table);
}
