#include "exercise/plan.h"

#include <string.h>

#include "base/memory.h"
#include "base/setting.h"
#include "base/text.h"
#include "exercise/cases.h"
#include "exercise/exercise.h"
#include "exercise/placeholder.h"
#include "exercise/plan_check.h"
#include "exercise/plan_tests.h"
#include "puzzle/options.h"

enum {
    MIB = 1 << 20,
    DEFAULT_CPU_MS = 2000,
    DEFAULT_MEMORY_MIB = 256,
};

#define READER(field, its_kind) .kind = (its_kind), .offset = offsetof(struct reader_options, field)
#define PLAN(field, its_kind) .kind = (its_kind), .offset = offsetof(struct plan, field)

const struct option_spec plan_label_options[] = {
    {"labels", 0, "LIST", "what the pegs are called, such as X,Y,Z", READER(labels, OPTION_TEXT)},
    {0},
};

const struct option_spec plan_reader_options[] = {
    {"notation", 0, "TEMPLATE",
     "how the moves are written: pairs, arrows, sentences, json, or a template such as '{from} to "
     "{to}'",
     READER(notation, OPTION_TEXT)},
    {"encoding", 0, "NAME", "the text's encoding, if hanoi guesses it wrong",
     READER(encoding, OPTION_TEXT)},
    {"strict", 0, NULL, "refuse any text that is not a move", READER(strict, OPTION_FLAG)},
    {"last", 0, NULL, "judge only the last list or block of moves", READER(last, OPTION_FLAG)},
    {0},
};

const struct option_spec plan_format_options[] = {
    {"total", 0, "WHERE", "the output must also give the number of moves; WHERE is first or last",
     READER(total, OPTION_TEXT)},
    {"exact", 0, NULL, "the output must match the notation or template exactly",
     READER(exact, OPTION_FLAG)},
    {0},
};

const struct option_spec plan_program_options[] = {
    {"input", 0, "TEMPLATE",
     "what the program gets on stdin; it may use {disks}, {from}, {to}, {step} and \\n",
     PLAN(input, OPTION_TEXT)},
    {"args", 0, "TEMPLATE",
     "the program's arguments, such as '-n {disks}', or '' for none (default: {disks})",
     PLAN(args, OPTION_TEXT)},
    {"expect", 0, "TEMPLATE", "ask for a value, such as '{optimum}', instead of the moves",
     PLAN(expect, OPTION_TEXT)},
    {"step", 0, "LIST",
     "ask about the moves with these numbers; use {disk}, {source} or {target} in --expect",
     PLAN(steps, OPTION_TEXT)},
    {"expect-from", 0, "FILE", "the right answer is what the program FILE prints",
     PLAN(expect_from, OPTION_TEXT)},
    {"cases", 0, "HOW", "give the program all tests in one run; HOW is count, eof or 'until TEXT'",
     PLAN(cases, OPTION_TEXT)},
    {"any-size", 0, NULL, "accept a correct program that always solves the same number of disks",
     PLAN(any_size, OPTION_FLAG)},
    {"call", 0, "CALL",
     "call a function of the program: auto, no, or a call such as 'f({disks}, {source}, ...)'",
     PLAN(call, OPTION_TEXT)},
    {"answer", 0, "WHERE", "how that function must give its answer: printed, returned or stacks",
     PLAN(answer, OPTION_TEXT)},
    {"lenient", 0, NULL,
     "accept a correct solver even if it has a fixed size, ends on another peg, or is only a "
     "function",
     PLAN(lenient, OPTION_FLAG)},
    {"recursion", 0, "RULE",
     "whether the program must use recursion: required, forbidden or any (default: any)",
     PLAN(recursion_rule, OPTION_TEXT)},
    {"time-limit", 0, "SECONDS", "CPU time for each test (default: 2)",
     PLAN(cpu_ms, OPTION_SECONDS)},
    {"wall-limit", 0, "SECONDS",
     "real time for each test, including waiting (default: 3 x the CPU time + 2)",
     PLAN(wall_ms, OPTION_SECONDS)},
    {"memory-limit", 0, "MIB", "memory for each test (default: 256)",
     PLAN(memory_bytes, OPTION_MEBIBYTES)},
    {"output-limit", 0, "MIB", "how much a test may print (default: depends on the puzzle)",
     PLAN(output_bytes, OPTION_MEBIBYTES)},
    {"fix-time", 0, "SECONDS",
     "CPU time to search for a fix to a wrong program; 0 turns the search off (default: 5)",
     PLAN(fix_time, OPTION_TEXT)},
    {0},
};

static const struct {
    const char *name;
    const char *demand, *value_demand;
} places[] = {
    [ANSWER_PRINTED] = {"printed", "The function must print its moves.",
                        "The function must print its answer. What it returns is not read."},
    [ANSWER_RETURNED] = {"returned",
                         "The function must return its moves. What it prints is not read.",
                         "The function must return its answer. What it prints is not read."},
    [ANSWER_STACKS] = {"stacks", "The function must move the disks between the stacks that it is "
                                 "given, one disk at a time."},
    [ANSWER_KEPT] = {"kept"},
    [ANSWER_VALUE] = {"value"},
};

const char *plan_place_name(enum answer_place place)
{
    return places[place].name;
}

const char *plan_place_demand(const struct plan *plan)
{
    return plan_asks_for_value(plan) ? places[plan->place].value_demand
                                     : places[plan->place].demand;
}

const struct option_spec *plan_setting(size_t index)
{
    static const struct option_spec *const tables[] = {puzzle_options, plan_label_options,
                                                       plan_reader_options, plan_format_options,
                                                       plan_program_options};
    for (size_t i = 0; i < LENGTH_OF(tables); i++)
        for (const struct option_spec *option = tables[i]; option->name; option++)
            if (index-- == 0)
                return option;
    return NULL;
}

static bool read_table(const struct option_spec *option, const json_t *settings, void *fields,
                       struct error *error)
{
    for (; option->name; option++)
        if (!setting_store(option, plan_text(settings, option->name), fields, error))
            return false;
    return true;
}

static bool read_recursion(struct plan *plan, struct error *error)
{
    static const char *const rules[] = {[RECURSION_UNKNOWN] = "any",
                                        [RECURSION_NO] = "forbidden",
                                        [RECURSION_YES] = "required",
                                        NULL};
    int choice = RECURSION_UNKNOWN;
    bool read = !plan->recursion_rule ||
                setting_choice("recursion", plan->recursion_rule, rules, &choice, error);
    plan->recursion = (enum recursion)choice;
    return read;
}

bool plan_read_fix_time(const char *name, const char *text, uint64_t *ms, struct error *error)
{
    enum { MOST_SECONDS = 3600 };
    double seconds;
    if (!setting_amount(name, text, "s", 0, MOST_SECONDS, &seconds, error))
        return false;
    *ms = (uint64_t)(seconds * 1000);
    return true;
}

static bool read_program(struct plan *plan, const json_t *settings, struct error *error)
{
    plan->cpu_ms = DEFAULT_CPU_MS;
    plan->memory_bytes = (uint64_t)DEFAULT_MEMORY_MIB * MIB;
    if (!read_table(plan_program_options, settings, plan, error) || !read_recursion(plan, error))
        return false;
    if (!plan->wall_ms) /* a busy machine must not fail a right answer */
        plan->wall_ms = 3 * plan->cpu_ms + 2000;
    plan->any_size |= plan->lenient;
    return !plan->fix_time || plan_read_fix_time("fix-time", plan->fix_time, &plan->fix_ms, error);
}

static bool read_place(struct plan *plan, struct error *error)
{
    const char *const names[] = {places[ANSWER_PRINTED].name, places[ANSWER_RETURNED].name,
                                 places[ANSWER_STACKS].name, NULL};
    int choice;
    bool read = setting_choice("answer", plan->answer, names, &choice, error);
    plan->place = (enum answer_place)(ANSWER_PRINTED + choice);
    return read;
}

/* The setting `answer` asks for a function, even without `call`. */
static bool read_call(struct plan *plan, struct error *error)
{
    if (plan->answer && !read_place(plan, error))
        return false;
    if (!plan->call) {
        plan->call_mode = plan->answer ? CALL_AUTO : CALL_IF_NO_PROGRAM;
        return true;
    }
    plan->call_mode = strcmp(plan->call, "no") == 0     ? CALL_NO
                      : strcmp(plan->call, "auto") == 0 ? CALL_AUTO
                                                        : CALL_SIGNATURE;
    if (plan->call_mode == CALL_NO && plan->place > ANSWER_PRINTED)
        return error_set(error, ERROR_USAGE, "the answer '%s' needs a function, but call is no",
                         plan->answer);
    if (plan->call_mode != CALL_SIGNATURE)
        return true;
    if (!signature_parse(&plan->signature, plan->call, error))
        return false;
    if (plan->place == ANSWER_STACKS && !plan->signature.on_source)
        plan->signature.form = FORM_STACK;
    return plan_check_signature(plan, error);
}

static bool read_reader(struct reader_options *reader, const json_t *settings, struct error *error)
{
    return read_table(plan_label_options, settings, reader, error) &&
           read_table(plan_reader_options, settings, reader, error) &&
           read_table(plan_format_options, settings, reader, error);
}

static bool read_cases(struct plan *plan, struct error *error)
{
    const char *at = plan->cases;
    if (!at)
        return true;
    if (strcmp(at, "count") == 0)
        plan->cases_mode = CASES_COUNT;
    else if (strcmp(at, "eof") == 0)
        plan->cases_mode = CASES_EOF;
    else if (text_skip_prefix(&at, "until ") && at[strspn(at, " ")])
        plan->cases_mode = CASES_UNTIL;
    else
        return error_set(
            error, ERROR_USAGE,
            "cases must be count, eof, or 'until' and the last line (as in 'until 0'), not '%s'",
            plan->cases);
    plan->cases_end = plan->cases_mode == CASES_UNTIL ? at + strspn(at, " ") : NULL;
    for (int i = 0; i < plan->test_count; i++)
        plan->puzzles[i].case_number = i + 1;
    return true;
}

bool plan_init(struct plan *plan, const json_t *settings, struct error *error)
{
    memset(plan, 0, sizeof *plan);
    plan->settings = settings;
    if (!plan_check_settings(settings, error) || !read_program(plan, settings, error) ||
        !plan_tests_read(plan, error) || !read_call(plan, error) ||
        !read_reader(&plan->reader, settings, error) || !read_cases(plan, error) ||
        !plan_check_contradictions(plan, error))
        return false;
    plan->exercise = exercise_of(plan);
    if (plan->exercise->kind == EXERCISE_MOVES && plan_format_option(plan))
        plan->place = ANSWER_PRINTED;
    return plan->exercise->check(plan, error) && plan_check_input(plan, error) &&
           cases_check(plan, error);
}

bool plan_init_larger(struct plan *larger, const struct plan *plan, int count)
{
    if (plan->expect_from) /* the teacher's program has answered only the plan's own tests */
        return false;
    int largest = plan_last_puzzle(plan)->disks;
    json_auto_t *settings =
        json_pack("{so}", "disks", json_sprintf("%d-%d", largest + 1, largest + count));
    json_object_update_missing(settings, (json_t *)plan->settings);
    struct error unused;
    bool exists = plan_init(larger, settings, &unused);
    larger->settings = NULL;
    return exists;
}

/* A scrambled start may by chance be the usual one, and a program must still find it given. */
bool plan_is_usual(const struct plan *plan, const struct puzzle *puzzle)
{
    return !plan->scrambled && board_tower_peg(&puzzle->start) == 0 &&
           (puzzle->any_goal || board_tower_peg(&puzzle->goal) == puzzle->pegs - 1);
}

void plan_input(const struct plan *plan, const struct puzzle *puzzle, struct buffer *out)
{
    const char *template = plan->input ? plan->input : plan->exercise->input(plan, puzzle);
    placeholder_fill(template, &(struct placeholder_source){.puzzle = puzzle}, out);
    /* A list may end with the empty line of an empty peg, which needs its own line end. */
    const char *last = strrchr(template, '-');
    bool ends_in_list = last && strcmp(last, "-lists}") == 0;
    if (out->length > 0 && (ends_in_list || out->data[out->length - 1] != '\n'))
        buffer_append_string(out, "\n");
}

void plan_arguments(const struct plan *plan, const struct puzzle *puzzle, struct string_list *out)
{
    const char *usual = plan->cases ? "" : puzzle->step ? "{disks} {step}" : "{disks}";
    SCOPED(buffer) words = {0};
    placeholder_fill(plan->args ? plan->args : usual,
                     &(struct placeholder_source){.puzzle = puzzle}, &words);
    char *rest = buffer_string(&words);
    for (const char *word; (word = strsep(&rest, " \t\n"));)
        if (word[0])
            string_list_add(out, word);
}

uint64_t plan_output_limit(const struct plan *plan, const struct puzzle *puzzle)
{
    return plan->output_bytes ? plan->output_bytes : plan->exercise->output_limit(puzzle);
}

uint64_t plan_seconds(const struct plan *plan)
{
    return (uint64_t)plan->test_count * (plan->wall_ms / 1000 + 1);
}
