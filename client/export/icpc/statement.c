#include "export/icpc/statement.h"

#include <string.h>

#include "base/memory.h"
#include "exercise/plan.h"
#include "views/text/assignment_text.h"
#include "wire/value.h"

struct statement {
    struct buffer latex, text;
};

static void add_latex(struct buffer *out, const char *text)
{
    static const char *const named[128] = {
        ['\\'] = "textbackslash", ['^'] = "textasciicircum", ['~'] = "textasciitilde",
        ['<'] = "textless",       ['>'] = "textgreater",     ['|'] = "textbar",
    };
    for (; *text; text++) {
        unsigned char code = (unsigned char)*text;
        if (code < LENGTH_OF(named) && named[code])
            buffer_printf(out, "\\%s{}", named[code]);
        else
            buffer_printf(out, strchr("#$%&_{}", code) ? "\\%c" : "%c", code);
    }
}

static void add_prose(struct statement *statement, const char *text)
{
    add_latex(&statement->latex, text);
    buffer_append_string(&statement->text, text);
}

static void add_within(struct statement *statement, const char *command, const char *text)
{
    buffer_printf(&statement->latex, "\\%s{", command);
    add_prose(statement, text);
    buffer_append_string(&statement->latex, "}");
}

static void add_heading(struct statement *statement, const char *command, const char *text)
{
    add_within(statement, command, text);
    add_prose(statement, "\n\n");
}

/* A sentence around a literal value, unless that is NULL. */
static void add_fact(struct statement *statement, const char *before, const char *value,
                     const char *after)
{
    if (!value)
        return;
    add_prose(statement, before);
    add_within(statement, "texttt", value);
    add_prose(statement, after);
}

static void add_sizes(struct statement *statement, const struct plan *plan)
{
    struct buffer sizes = {0};
    for (int i = 0; i < plan->test_count; i++)
        if (i == 0 || plan->puzzles[i].disks != plan->puzzles[i - 1].disks)
            buffer_printf(&sizes, "%s%d", i ? ", " : "", plan->puzzles[i].disks);
    buffer_printf(&sizes, ". Pegs: A to %c.\n", 'A' + plan->puzzles[0].pegs - 1);
    add_prose(statement, "Numbers of disks: ");
    add_prose(statement, buffer_string(&sizes));
    buffer_deinit(&sizes);
}

static void add_moves(struct statement *statement, const struct puzzle *puzzle)
{
    char text[ALLOW_TEXT_SIZE];
    const char *allow = puzzle_format_allow(puzzle, text);
    if (strcmp(allow, "adjacent") == 0)
        add_prose(statement, "A disk may move only to a neighbouring peg in the row.\n");
    else if (strcmp(allow, "cyclic") == 0)
        add_prose(statement, "A disk may move only to the next peg, or from the last to A.\n");
    else if (!puzzle_allows_all(puzzle))
        add_fact(statement, "Only these moves, each a source and a target, are allowed: ", allow,
                 ".\n");
}

static void add_example(struct statement *statement, const json_t *settings)
{
    struct buffer example = {0};
    if (assignment_text_write_example(settings, &example)) {
        add_prose(statement, "\n" ASSIGNMENT_TEXT_EXAMPLE_HEADING "\n");
        for (char *at = buffer_string(&example), *end; (end = strchr(at, '\n')); at = end + 1) {
            *end = '\0';
            buffer_append_string(&statement->latex, "\\newline ");
            add_fact(statement, "", at, "\n");
        }
    }
    buffer_deinit(&example);
}

static void add_output(struct statement *statement, const struct plan *plan)
{
    SCOPED(buffer) task = {0};
    assignment_text_write_task(plan->settings, &task);
    add_prose(statement, buffer_string(&task));
    add_fact(statement, "In the output, call the pegs ", plan->reader.labels, ".\n");
    add_fact(statement, "Print the moves in the notation ", plan->reader.notation, ".\n");
    if (plan->reader.exact && plan->expect_from)
        add_prose(statement, "Its lines and its spaces must be the same too.\n");
    else if (plan->reader.last)
        add_prose(statement, "Only the last list or block of moves is judged.\n");
    else if (plan->reader.strict)
        add_prose(statement, "Print nothing but the moves.\n");
}

static void add_group(struct statement *statement, const struct assignment_group *group)
{
    const json_t *settings = group->settings;
    struct plan plan;
    struct error unused;
    plan_init(&plan, settings, &unused);
    add_heading(statement, "subsection*", group->name);
    add_sizes(statement, &plan);
    add_fact(statement, "The start is ", value_string(settings, "from"), ".\n");
    if (value_has(settings, "random"))
        add_prose(statement, "The start is scrambled.\n");
    if (plan.puzzles[0].any_goal)
        add_prose(statement, "The goal is a tower on any peg where none stood at the start.\n");
    else
        add_fact(statement, "The goal is ", value_string(settings, "to"), ".\n");
    add_moves(statement, &plan.puzzles[0]);
    add_fact(statement, "The input is instead laid out as ", plan.input, ".\n");
    if (plan.steps && !plan.input)
        add_prose(statement, "The first line also has the step: the number of a move, from 1.\n");
    add_output(statement, &plan);
    if (group->solved_share == 100 && !plan_asks_for_value(&plan))
        add_prose(statement, "The solution need not be the shortest.\n");
    add_example(statement, settings);
    add_prose(statement, "\n");
}

static bool any_group_has(const struct assignment *assignment, const char *key)
{
    for (size_t i = 0; i < assignment->group_count; i++)
        if (!assignment->groups[i].hidden && value_has(assignment->groups[i].settings, key))
            return true;
    return false;
}

static void add_rules(struct statement *statement)
{
    add_prose(statement,
              "Disks of different sizes lie on pegs called A, B, C and so on. Disk 1 is the\n"
              "smallest. A move takes the top disk of one peg and puts it on another peg, but\n"
              "never on a smaller disk. Get from the start to the goal in the fewest moves.\n\n");
}

static void add_input(struct statement *statement)
{
    add_heading(statement, "section*", "Input");
    add_prose(statement, "This is how a puzzle is given, unless a test below says otherwise.\n");
    add_prose(statement,
              "The first line has the number of disks. If there is no other line, they all start\n"
              "on A and must end on the last peg. Otherwise two more lines give the start and the\n"
              "goal. Each lists every disk's peg, from the smallest disk up: in CCA, only disk 3\n"
              "is on A. The goal may instead be the word any: a tower on any peg where none stood\n"
              "at the start.\n\n");
}

/* With `expect-from` the puzzle may be one that we do not know, so its rules are the teacher's. */
static void add_task(struct statement *statement, const struct assignment *assignment)
{
    bool has_own_rules = any_group_has(assignment, "expect-from");
    if (assignment->description) {
        add_prose(statement, assignment->description);
        add_prose(statement, "\n\n");
    }
    if (!has_own_rules)
        add_rules(statement);
    add_input(statement);
    add_heading(statement, "section*", "Output");
    if (has_own_rules || any_group_has(assignment, "expect"))
        add_prose(statement,
                  "Print the answer that each test below asks for, or else the moves.\n\n");
    else
        add_fact(statement,
                 "Print the moves in order, each with its source and then its target,\nas in ",
                 "A -> C",
                 ", unless a test below says otherwise. Any shortest solution is accepted.\n\n");
}

void statement_add(struct package *package, const char *title)
{
    struct statement statement = {0};
    add_heading(&statement, "problemname", title);
    add_task(&statement, &package->assignment);
    add_heading(&statement, "section*", "Tests");
    bool any_hidden = false;
    for (size_t i = 0; i < package->assignment.group_count; i++) {
        const struct assignment_group *group = &package->assignment.groups[i];
        any_hidden |= group->hidden;
        if (!group->hidden)
            add_group(&statement, group);
    }
    if (any_hidden)
        add_prose(&statement, "There are also tests that are not listed here.\n");
    package_add_text(package, "problem_statement/problem.en.tex", &statement.latex);
    package_add_text(package, "problem.txt", &statement.text);
}
