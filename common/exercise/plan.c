#include "exercise/plan.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/setting.h"
#include "base/suggest.h"
#include "base/text.h"
#include "exercise/exercise.h"
#include "puzzle/options.h"

#define DEFAULT_SIZES "1-8"

enum {
    MIB = 1 << 20,
    DEFAULT_CPU_MS = 2000,
    DEFAULT_MEMORY_MIB = 256,
    LONGEST_SETTING = 1024,
};

#define READER(field, its_kind) .kind = (its_kind), .offset = offsetof(struct reader_options, field)
#define PLAN(field, its_kind) .kind = (its_kind), .offset = offsetof(struct plan, field)

const struct option_spec plan_label_options[] = {
    {"labels", 0, "LIST", "what the pegs are called, such as X,Y,Z", READER(labels, OPTION_TEXT)},
    {0},
};

const struct option_spec plan_reader_options[] = {
    {"notation", 0, "TEMPLATE", "pairs, arrows, sentences, json, or like '{from} to {to}'",
     READER(notation, OPTION_TEXT)},
    {"encoding", 0, "NAME", "the text's encoding, if it is guessed wrong",
     READER(encoding, OPTION_TEXT)},
    {"strict", 0, NULL, "refuse any text that is not a move", READER(strict, OPTION_FLAG)},
    {"last", 0, NULL, "judge only the last list or block of moves", READER(last, OPTION_FLAG)},
    {0},
};

const struct option_spec plan_program_options[] = {
    {"input", 0, "TEMPLATE", "the program's stdin, with {disks}, {from}, {to} and \\n",
     PLAN(input, OPTION_TEXT)},
    {"any-size", 0, NULL, "accept a program that rightly solves a size of its own",
     PLAN(any_size, OPTION_FLAG)},
    {"call", 0, "CALL", "call a function: auto, no, or like 'f({disks}, {source}, ...)'",
     PLAN(call, OPTION_TEXT)},
    {"answer", 0, "WHERE", "where its moves must be: printed, returned or stacks",
     PLAN(answer, OPTION_TEXT)},
    {"lenient", 0, NULL, "accept any right solver: any size, any peg, or its function",
     PLAN(lenient, OPTION_FLAG)},
    {"recursion", 0, "RULE", "required, forbidden or any (any)", PLAN(recursion_rule, OPTION_TEXT)},
    {"time-limit", 0, "SECONDS", "CPU time for each test (2)", PLAN(cpu_ms, OPTION_SECONDS)},
    {"wall-limit", 0, "SECONDS", "wall time for each test (3 x the CPU time + 2)",
     PLAN(wall_ms, OPTION_SECONDS)},
    {"memory-limit", 0, "MIB", "memory for each test (256)", PLAN(memory_bytes, OPTION_MEBIBYTES)},
    {"output-limit", 0, "MIB", "output for each test (scaled to the puzzle)",
     PLAN(output_bytes, OPTION_MEBIBYTES)},
    {"fix-time", 0, "SECONDS", "CPU time for finding a fix; 0 for no search (5)",
     PLAN(fix_time, OPTION_TEXT)},
    {0},
};

static const struct {
    const char *name;
    const char *demand;
} places[] = {
    [ANSWER_PRINTED] = {"printed", "The function must print its moves."},
    [ANSWER_RETURNED] = {"returned",
                         "The function must return its moves. What it prints is not read."},
    [ANSWER_STACKS] = {"stacks", "The function must move the disks between the stacks that it is "
                                 "given, one disk at a time."},
    [ANSWER_KEPT] = {"kept", NULL},
};

const char *plan_place_name(enum answer_place place)
{
    return places[place].name;
}

const char *plan_place_demand(enum answer_place place)
{
    return places[place].demand;
}

const struct option_spec *plan_setting(size_t index)
{
    static const struct option_spec *const tables[] = {puzzle_options, plan_label_options,
                                                       plan_reader_options, plan_program_options};
    for (size_t i = 0; i < LENGTH_OF(tables); i++)
        for (const struct option_spec *option = tables[i]; option->name; option++)
            if (index-- == 0)
                return option;
    return NULL;
}

static const char *value_of(const json_t *settings, const char *name)
{
    return json_string_value(json_object_get(settings, name));
}

static bool take_size(const char **at, long *size)
{
    char *end;
    *size = strtol(*at, &end, 10);
    bool found = end > *at && *size >= 1 && *size <= MAX_DISKS;
    *at = end + strspn(end, " ");
    return found;
}

/* "1-4,8" as a bit for each size. */
static bool parse_sizes(const char *text, uint64_t *sizes, struct error *error)
{
    const char *at = text;
    for (long first, last; take_size(&at, &first); at++) {
        last = first;
        if (*at == '-' && (at++, !take_size(&at, &last) || last < first))
            break;
        *sizes |= board_disk_mask((int)last) & ~board_disk_mask((int)first - 1);
        if (!*at)
            return true;
        if (*at != ',')
            break;
    }
    return error_set(error, ERROR_USAGE,
                     "disks takes sizes from 1 to %d, such as 5, 1-8 or 3,10-12, not '%s'",
                     MAX_DISKS, text);
}

static bool read_puzzles(struct plan *plan, const json_t *settings, struct error *error)
{
    const char *disks = value_of(settings, "disks");
    uint64_t sizes = 0;
    if (!parse_sizes(disks ? disks : DEFAULT_SIZES, &sizes, error))
        return false;
    struct puzzle_spec spec = {0};
    for (const struct option_spec *option = PUZZLE_OPTIONS_BUT_DISKS; option->name; option++)
        if (!puzzle_options_parse(&spec, option, value_of(settings, option->name), error))
            return false;
    plan->scrambled = spec.scrambled;
    if (plan->lenient && !spec.to && !spec.scrambled)
        spec.to = "any";
    if (!disks && puzzle_spec_has_size(&(struct puzzle_spec){.from = spec.from, .to = spec.to}))
        return puzzle_init(&plan->puzzles[plan->test_count++], &spec, error);
    for (; sizes; sizes &= sizes - 1) {
        spec.disks = __builtin_ctzll(sizes) + 1;
        if (!puzzle_init(&plan->puzzles[plan->test_count++], &spec, error))
            return false;
    }
    return true;
}

static bool read_table(const struct option_spec *option, const json_t *settings, void *fields,
                       struct error *error)
{
    for (; option->name; option++)
        if (!setting_store(option, value_of(settings, option->name), fields, error))
            return false;
    return true;
}

static bool read_recursion(struct plan *plan, struct error *error)
{
    static const char *const rules[] = {
        [RECURSION_UNKNOWN] = "any", [RECURSION_NO] = "forbidden", [RECURSION_YES] = "required"};
    const char *rule = plan->recursion_rule ? plan->recursion_rule : rules[RECURSION_UNKNOWN];
    for (plan->recursion = 0; plan->recursion < LENGTH_OF(rules); plan->recursion++)
        if (strcasecmp(rule, rules[plan->recursion]) == 0)
            return true;
    return error_set(error, ERROR_USAGE, "recursion is required, forbidden or any, not '%s'", rule);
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
    for (plan->place = ANSWER_PRINTED; plan->place <= ANSWER_STACKS; plan->place++)
        if (strcmp(plan->answer, places[plan->place].name) == 0)
            return true;
    return error_set(error, ERROR_USAGE, "answer is printed, returned or stacks, not '%s'",
                     plan->answer);
}

static bool check_signature(const struct plan *plan, struct error *error)
{
    const struct signature *signature = &plan->signature;
    const struct puzzle *puzzle = &plan->puzzles[0];
    size_t spares = signature_count(signature, ARGUMENT_SPARE), most = (size_t)puzzle->pegs - 2;
    bool has_ends = (signature->on_source || signature_count(signature, ARGUMENT_SOURCE)) &&
                    signature_count(signature, ARGUMENT_TARGET);
    if (spares > most)
        return error_set(error, ERROR_USAGE, "call has {spare} %zu times, but %d pegs leave %zu",
                         spares, puzzle->pegs, most);
    if (plan->place == ANSWER_STACKS &&
        (!signature_count(signature, ARGUMENT_TARGET) || spares < most))
        return error_set(error, ERROR_USAGE,
                         "with the answer in stacks, call must pass every peg: {source}, {target} "
                         "and {spare}");
    if (!signature_count(signature, ARGUMENT_DISKS) && signature->count && !has_ends)
        return error_set(error, ERROR_USAGE,
                         "call must tell the function the size, by {disks} or by passing the pegs");
    return true;
}

/* To say where the answer is, is to ask for a function. */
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
    return check_signature(plan, error);
}

static bool read_reader(struct reader_options *reader, const json_t *settings, struct error *error)
{
    return read_table(plan_label_options, settings, reader, error) &&
           read_table(plan_reader_options, settings, reader, error);
}

/* False at a {name} that we do not know. */
static bool expand(const char *at, const struct puzzle *puzzle, struct buffer *out)
{
    struct puzzle_texts texts;
    struct puzzle_spec spec = puzzle_describe(puzzle, &texts);
    while (*at) {
        const struct option_spec *option = puzzle_options_take_slot(&at);
        if (option && puzzle_options_is_number(option))
            buffer_printf(out, "%ju", (uintmax_t)puzzle_options_number(&spec, option));
        else if (option)
            buffer_append_string(out, puzzle_options_text(&spec, option));
        else if (text_skip_prefix(&at, "\\n"))
            buffer_append_string(out, "\n");
        else if (at[0] == '{' && at[1] >= 'a' && at[1] <= 'z')
            return false;
        else
            buffer_append(out, at++, 1);
    }
    return true;
}

static bool check_input(const struct plan *plan, struct error *error)
{
    struct buffer text = {0};
    bool known = !plan->input || expand(plan->input, &plan->puzzles[0], &text);
    buffer_deinit(&text);
    return known ||
           error_set(error, ERROR_USAGE,
                     "the input '%s' may use {disks}, {pegs}, {from}, {to}, {allow} and \\n",
                     plan->input);
}

static bool check_name(const char *name, struct error *error)
{
    struct suggestion suggestion = {.typed = name};
    const struct option_spec *known;
    for (size_t i = 0; (known = plan_setting(i)); i++) {
        if (strcmp(known->name, name) == 0)
            return true;
        suggest_consider(&suggestion, known->name);
    }
    return suggest_refuse(&suggestion, "setting", error);
}

static bool check_settings(const json_t *settings, struct error *error)
{
    const char *name;
    json_t *value;
    json_object_foreach ((json_t *)settings, name, value) {
        const char *text = json_string_value(value);
        size_t length = json_string_length(value);
        if (!check_name(name, error))
            return false;
        if (!text || length > LONGEST_SETTING || strlen(text) != length ||
            !text_is_utf8(text, length))
            return error_set(error, ERROR_USAGE, "%s must be UTF-8 text of at most %d bytes", name,
                             LONGEST_SETTING);
    }
    return true;
}

bool plan_init(struct plan *plan, const json_t *settings, struct error *error)
{
    memset(plan, 0, sizeof *plan);
    plan->settings = settings;
    if (!check_settings(settings, error) || !read_program(plan, settings, error) ||
        !read_puzzles(plan, settings, error) || !read_call(plan, error) ||
        !read_reader(&plan->reader, settings, error))
        return false;
    plan->exercise = exercise_of(plan);
    return plan->exercise->check(plan, error) && check_input(plan, error);
}

bool plan_init_larger(struct plan *larger, const struct plan *plan, int count)
{
    int largest = plan->puzzles[plan->test_count - 1].disks;
    json_auto_t *settings =
        json_pack("{so}", "disks", json_sprintf("%d-%d", largest + 1, largest + count));
    json_object_update_missing(settings, (json_t *)plan->settings);
    struct error unused;
    bool exists = plan_init(larger, settings, &unused);
    larger->settings = NULL;
    return exists;
}

void plan_input(const struct plan *plan, const struct puzzle *puzzle, struct buffer *out)
{
    expand(plan->input ? plan->input : plan->exercise->input(plan, puzzle), puzzle, out);
    if (out->length > 0 && out->data[out->length - 1] != '\n')
        buffer_append_string(out, "\n");
}

uint64_t plan_output_limit(const struct plan *plan, const struct puzzle *puzzle)
{
    return plan->output_bytes ? plan->output_bytes : plan->exercise->output_limit(puzzle);
}

uint64_t plan_seconds(const struct plan *plan)
{
    return (uint64_t)plan->test_count * (plan->wall_ms / 1000 + 1);
}
