#include "export/icpc/test_data.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "checker/host_verdict.h"
#include "checker/testfile.h"
#include "exercise/cases.h"
#include "exercise/value_exercise.h"
#include "export/icpc/solution.h"
#include "puzzle/solver.h"
#include "text/encoding.h"
#include "wire/value.h"

enum {
    MOST_MOVES = 1 << 25,        /* a host keeps the whole output in a file */
    MOST_STORED_MOVES = 1 << 20, /* the checker never reads an answer file */
    OUTPUT_BYTES_PER_MOVE = 64,
    LEAST_OUTPUT_BYTES = 64 << 20,
    SAMPLE_DISKS = 3,
};

struct builder {
    struct package *package;
    const struct assignment_group *group;
    struct plan plan;
    json_t *cases;
};

/* Copies the options that set a position, or all the others. */
static void copy_puzzle_options(json_t *settings, const json_t *given, bool positions)
{
    for (const struct option_spec *option = PUZZLE_OPTIONS_BUT_DISKS; option->name; option++)
        if ((option->kind == OPTION_POSITION || option->kind == OPTION_SEED) == positions)
            json_object_set(settings, option->name, json_object_get(given, option->name));
}

/* Only what the input does not say, so that groups which differ in their positions are alike. */
static json_t *settings_of(const struct builder *builder, const struct puzzle *puzzle)
{
    static const char *const kept[] = {"labels", "notation", "input", "expect", "total"};
    const json_t *given = builder->group->settings;
    json_t *settings = json_object();
    copy_puzzle_options(settings, given, false);
    for (size_t i = 0; i < LENGTH_OF(kept); i++)
        json_object_set(settings, kept[i], json_object_get(given, kept[i]));
    if (builder->plan.input)
        copy_puzzle_options(settings, given, true);
    if (puzzle->any_goal)
        json_object_set_new(settings, "to", json_string("any"));
    if (builder->plan.reader.strict)
        json_object_set_new(settings, "strict", json_string(""));
    if (builder->plan.reader.last)
        json_object_set_new(settings, "last", json_string(""));
    if (builder->plan.reader.exact)
        json_object_set_new(settings, "exact", json_string(""));
    if (builder->group->solved_share == 100 && !builder->plan.expect)
        json_object_set_new(settings, "any-length", json_string(""));
    return settings;
}

static struct settings borrow_settings(json_t *object)
{
    struct settings settings = {0};
    const char *name;
    const json_t *value;
    bool is_flag;
    json_object_foreach (object, name, value)
        *settings_field(&settings, name, &is_flag) = json_string_value(value);
    return settings;
}

static bool measure(const struct puzzle *puzzle, uint64_t *moves, struct error *error)
{
    struct search *search = solver_search(puzzle);
    struct distance length;
    bool known = solver_measure(puzzle, search, &length, error);
    search_free(search);
    *moves = known ? (uint64_t)count_min(length.moves, UINT64_MAX) : 0;
    return known && (*moves <= MOST_MOVES ||
                     error_set(error, PACKAGE_UNSUPPORTED,
                               "%d disks take more than %d moves, the most for a package",
                               puzzle->disks, MOST_MOVES));
}

static json_t *describe(const struct builder *builder, const struct puzzle *puzzle, uint64_t moves)
{
    const struct plan *plan = &builder->plan;
    struct buffer input = {0};
    plan_input(plan, puzzle, &input);
    const char *text = buffer_string(&input);
    const char *usual =
        strchr(text, '\n') == strrchr(text, '\n') ? "{disks}" : "{disks}\\n{from}\\n{to}";
    uint64_t room = moves * OUTPUT_BYTES_PER_MOVE;
    room = room < LEAST_OUTPUT_BYTES ? LEAST_OUTPUT_BYTES : room;
    json_t *test = json_pack("{ss sb si ss so s{ss si si} sI}", "group", builder->group->name,
                             "hidden", builder->group->hidden, "disks", puzzle->disks, "input",
                             text, "settings", settings_of(builder, puzzle), "form", "template",
                             plan->input ? plan->input : usual, "pegs", puzzle->pegs, "most_disks",
                             plan_last_puzzle(plan)->disks, "output_bytes",
                             (json_int_t)(plan->output_bytes ? plan->output_bytes : room));
    buffer_deinit(&input);
    return test;
}

static bool check_accepted(const struct puzzle *puzzle, const struct settings *settings,
                           char *answer, size_t length, struct error *error)
{
    FILE *in = fmemopen(answer, length, "r");
    if (!in)
        return error_from_errno(error, "cannot read an answer back");
    struct report report;
    enum host_verdict verdict = host_verdict_make(puzzle, settings, in, &report, error);
    fclose(in);
    if (verdict == HOST_VERDICT_ACCEPTED || verdict == HOST_VERDICT_FAILED)
        return verdict == HOST_VERDICT_ACCEPTED;
    return error_set(error, PACKAGE_UNSUPPORTED,
                     "with %d disks the checker would refuse the package's own answer (%s)",
                     puzzle->disks, report.message);
}

static bool check_fits(const json_t *test, size_t length, struct error *error)
{
    return length <= (size_t)value_integer(test, "output_bytes") ||
           error_set(error, PACKAGE_UNSUPPORTED,
                     "the answer for %lld disks takes %zu MiB, which is past the output-limit",
                     value_integer(test, "disks"), (length >> 20) + 1);
}

static bool set_answer(json_t *test, const struct puzzle *puzzle, const struct settings *settings,
                       struct error *error)
{
    char *answer = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&answer, &length);
    if (!out)
        return error_from_errno(error, "cannot write an answer");
    bool printed = solution_print(puzzle, settings, out, error);
    fclose(out);
    bool accepted = printed && check_accepted(puzzle, settings, answer, length, error);
    json_object_set_new(test, "answer", value_bytes(answer, length));
    free(answer);
    return accepted && check_fits(test, length, error);
}

static ssize_t count_bytes(void *total, const char *bytes, size_t length)
{
    (void)bytes;
    *(size_t *)total += length;
    return (ssize_t)length;
}

/* An answer that is too long to store must still be one that a program could print. */
static bool check_printable(const json_t *test, const struct puzzle *puzzle,
                            const struct settings *settings, struct error *error)
{
    size_t length = 0;
    FILE *out = fopencookie(&length, "w", (cookie_io_functions_t){.write = count_bytes});
    if (!out)
        return error_from_errno(error, "cannot write an answer");
    bool printed = solution_print(puzzle, settings, out, error);
    fclose(out);
    return printed && check_fits(test, length, error);
}

static bool check_size(const json_t *test, const struct puzzle *puzzle, struct error *error)
{
    return puzzle->disks == value_integer(test, "disks") ||
           error_set(error, PACKAGE_UNSUPPORTED, "the size cannot be read back from the input");
}

/* The answer is made, and checked, for the puzzle that the host's checker will see. */
static bool solve(struct builder *builder, json_t *test, uint64_t moves, struct error *error)
{
    struct settings settings = borrow_settings(json_object_get(test, "settings"));
    struct puzzle puzzle;
    if (!testfile_parse(value_text(test, "input"), &settings, &puzzle, error) ||
        !check_size(test, &puzzle, error))
        return false;
    if (moves <= MOST_STORED_MOVES)
        return set_answer(test, &puzzle, &settings, error);
    package_warn(builder->package,
                 "Answer files of more than %d moves are left empty. The checker does not need "
                 "them, but verifyproblem will warn.",
                 MOST_STORED_MOVES);
    return check_printable(test, &puzzle, &settings, error);
}

static json_t *find_same_input(const json_t *cases, const json_t *test)
{
    size_t i;
    json_t *other;
    json_array_foreach (cases, i, other)
        if (value_is(other, "input", value_text(test, "input")))
            return other;
    return NULL;
}

static bool agree(const json_t *test, const json_t *earlier, const char *key)
{
    return json_equal(json_object_get(test, key), json_object_get(earlier, key));
}

static bool check_same_rules(const json_t *test, const json_t *earlier, struct error *error)
{
    return (agree(test, earlier, "settings") &&
            (!value_flag(test, "is_value") || agree(test, earlier, "answer"))) ||
           error_set(error, PACKAGE_UNSUPPORTED,
                     "with %lld disks the input is the same as in [test %s], but the rules are "
                     "not, and the checker knows a test only by its input; change the sizes or "
                     "'input'",
                     value_integer(test, "disks"), value_text(earlier, "group"));
}

static bool add_moves(struct builder *builder, const struct puzzle *puzzle, struct error *error)
{
    uint64_t moves;
    if (!measure(puzzle, &moves, error))
        return false;
    json_auto_t *test = describe(builder, puzzle, moves);
    const json_t *earlier = find_same_input(builder->cases, test);
    if (earlier)
        return check_same_rules(test, earlier, error);
    return solve(builder, test, moves, error) && json_array_append(builder->cases, test) == 0;
}

static void add_expected(const struct plan *plan, const struct puzzle *puzzle, struct buffer *out)
{
    struct search *search =
        value_exercise_needs_search(plan, puzzle) ? solver_search(puzzle) : NULL;
    SCOPED(question) question;
    value_exercise_ask(&question, plan, puzzle, search);
    search_free(search);
    const struct buffer *text = &question.expected;
    buffer_append(out, text->data, text->length);
    if (text->data[text->length - 1] != '\n')
        buffer_append_string(out, "\n");
}

/* The answer for these tests in one run. The teacher's program had all up to the last as input. */
static json_t *expected_of(const struct builder *builder, int first, int last)
{
    const struct plan *plan = &builder->plan;
    if (plan->expect_from)
        return json_incref(package_expected(builder->package, builder->group, last));
    SCOPED(buffer) text = {0};
    for (int i = first; i <= last; i++)
        add_expected(plan, &plan->puzzles[i], &text);
    return value_bytes(text.data, text.length);
}

/* Only to find a value among words does the checker need the puzzle. */
static json_t *value_settings_of(const struct builder *builder, const struct puzzle *puzzle)
{
    if (!builder->plan.reader.exact && builder->plan.expect)
        return settings_of(builder, puzzle);
    return json_pack("{ss ss*}", "compare", "", "exact", builder->plan.reader.exact ? "" : NULL);
}

static json_t *describe_value(const struct builder *builder, int first, int last)
{
    const struct plan *plan = &builder->plan;
    const struct puzzle *puzzle = &plan->puzzles[last];
    SCOPED(buffer) input = {0};
    cases_input(plan, &plan->puzzles[first], last - first + 1, &input);
    const char *text = buffer_string(&input);
    return json_pack(
        "{ss sb si ss so ss sI so sb}", "group", builder->group->name, "hidden",
        builder->group->hidden, "disks", puzzle->disks, "input", text, "settings",
        value_settings_of(builder, puzzle), "form", text, "output_bytes",
        (json_int_t)(plan->cases ? cases_output_limit(plan) : plan_output_limit(plan, puzzle)),
        "answer", expected_of(builder, first, last), "is_value", true);
}

static bool check_value(const json_t *test, struct error *error)
{
    struct settings settings = borrow_settings(json_object_get(test, "settings"));
    struct puzzle puzzle;
    const char *input = value_text(test, "input"), *answer = value_text(test, "answer");
    if (strlen(input) > TESTFILE_MOST_BYTES)
        return error_set(error, PACKAGE_UNSUPPORTED, "a package's input may have at most %d KiB",
                         TESTFILE_MOST_BYTES >> 10);
    return check_fits(test, strlen(answer), error) &&
           (settings.compare ||
            (testfile_parse(input, &settings, &puzzle, error) && check_size(test, &puzzle, error)));
}

static bool add_value(struct builder *builder, int first, int last, struct error *error)
{
    json_auto_t *test = describe_value(builder, first, last);
    const json_t *earlier = find_same_input(builder->cases, test);
    if (earlier)
        return check_same_rules(test, earlier, error);
    return check_value(test, error) && json_array_append(builder->cases, test) == 0;
}

static bool add_tests(struct builder *builder, struct error *error)
{
    const struct plan *plan = &builder->plan;
    if (plan->cases)
        return add_value(builder, 0, plan->test_count - 1, error);
    bool added = true;
    for (int i = 0; added && i < plan->test_count; i++)
        added = plan_asks_for_value(plan) ? add_value(builder, i, i, error)
                                          : add_moves(builder, &plan->puzzles[i], error);
    return added;
}

/* Our judge finds where an answer ends by running the program again with fewer cases. */
static bool check_cases(const struct plan *plan, struct error *error)
{
    if (!plan->cases || plan->expect_from || (plan->expect && plan->reader.exact))
        return true;
    return error_set(error, PACKAGE_UNSUPPORTED,
                     "with 'cases' a package's checker cannot tell where each answer ends, so %s, "
                     "or export to gradescope",
                     plan->expect ? "add 'exact = yes'" : "leave 'cases' out");
}

static bool check_group(const struct builder *builder, struct error *error)
{
    const char *encoding = builder->plan.reader.encoding;
    if (builder->group->personal)
        return error_set(error, PACKAGE_UNSUPPORTED,
                         "a package has the same tests for everyone, so 'random' needs a seed");
    if (encoding && encoding_form_of(encoding) != ENCODING_UTF8)
        return error_set(error, PACKAGE_UNSUPPORTED,
                         "a package's texts are UTF-8, so leave out 'encoding'");
    if (builder->plan.args && builder->plan.args[0])
        return error_set(error, PACKAGE_UNSUPPORTED,
                         "a host gives a program no arguments, so leave out 'args', or export to "
                         "gradescope");
    return check_cases(&builder->plan, error);
}

static bool add_group(struct builder *builder, struct error *error)
{
    if (plan_init(&builder->plan, builder->group->settings, error) && check_group(builder, error) &&
        add_tests(builder, error))
        return true;
    struct error cause = *error;
    return error_set(error, PACKAGE_UNSUPPORTED, "in [test %s]: %s", builder->group->name,
                     cause.message);
}

/* The visible case nearest to three disks that is short enough to print, or NULL. */
static const json_t *choose_sample(const json_t *cases)
{
    enum { LONGEST_SAMPLE_BYTES = 4096 };
    const json_t *test, *best = NULL;
    size_t i;
    json_array_foreach (cases, i, test)
        if (!value_flag(test, "hidden") && value_has(test, "answer") &&
            json_string_length(json_object_get(test, "answer")) <= LONGEST_SAMPLE_BYTES &&
            (!best || llabs(value_integer(test, "disks") - SAMPLE_DISKS) <
                          llabs(value_integer(best, "disks") - SAMPLE_DISKS)))
            best = test;
    return best;
}

static void add_files(struct package *package, const char *kind, size_t number, const json_t *test)
{
    static const char *const parts[][2] = {{"input", "in"}, {"answer", "ans"}};
    for (size_t i = 0; i < LENGTH_OF(parts); i++) {
        char path[64];
        const char *text = value_text(test, parts[i][0]);
        text_format(path, sizeof path, "data/%s/%03zu.%s", kind, number, parts[i][1]);
        package_add(package, path, text, strlen(text), false);
    }
}

static void add_data(struct package *package, const json_t *cases)
{
    const json_t *sample = choose_sample(cases), *test;
    size_t i;
    json_array_foreach (cases, i, test) {
        if (test == sample)
            add_files(package, "sample", i + 1, test);
        if (test != sample || json_array_size(cases) == 1)
            add_files(package, "secret", i + 1, test);
    }
    if (!sample)
        package_warn(package, "No visible test is small enough for a sample, so there is none.");
}

json_t *test_data_add(struct package *package, struct error *error)
{
    json_auto_t *cases = json_array();
    struct builder builder = {.package = package, .cases = cases};
    for (size_t i = 0; i < package->assignment.group_count; i++) {
        builder.group = &package->assignment.groups[i];
        if (!add_group(&builder, error))
            return NULL;
    }
    add_data(package, cases);
    return json_incref(cases);
}
