#include "exercise/plan.h"

#include <stdlib.h>
#include <string.h>

#include "base/setting.h"
#include "base/suggest.h"
#include "base/text.h"
#include "puzzle/distance.h"
#include "puzzle/options.h"

#define DEFAULT_SIZES "1-8"

enum {
    MIB = 1 << 20,
    DEFAULT_CPU_MS = 2000,
    DEFAULT_MEMORY_MIB = 256,
    LONGEST_SETTING = 1024,
    LEAST_OUTPUT_BYTES = MIB,
};

const char *const plan_setting_names[] = {
    "disks",      "pegs",       "from",         "to",           "allow", "random",
    "notation",   "labels",     "encoding",     "strict",       "input", "any-size",
    "time-limit", "wall-limit", "memory-limit", "output-limit", NULL,
};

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
    if (!disks && puzzle_spec_has_size(&(struct puzzle_spec){.from = spec.from, .to = spec.to}))
        return puzzle_init(&plan->puzzles[plan->test_count++], &spec, error);
    for (; sizes; sizes &= sizes - 1) {
        spec.disks = __builtin_ctzll(sizes) + 1;
        if (!puzzle_init(&plan->puzzles[plan->test_count++], &spec, error))
            return false;
    }
    return true;
}

static bool read_limit(const json_t *settings, const char *name, bool is_time, uint64_t *limit,
                       struct error *error)
{
    const char *text = value_of(settings, name);
    double amount;
    if (!text)
        return true;
    if (!setting_amount(name, text, is_time ? "s" : "MiB", 0.01, is_time ? 3600 : 1 << 20, &amount,
                        error))
        return false;
    *limit = (uint64_t)(amount * (is_time ? 1000 : MIB));
    return true;
}

static bool read_limits(struct plan *plan, const json_t *settings, struct error *error)
{
    plan->cpu_ms = DEFAULT_CPU_MS;
    plan->memory_bytes = (uint64_t)DEFAULT_MEMORY_MIB * MIB;
    if (!read_limit(settings, "time-limit", true, &plan->cpu_ms, error))
        return false;
    plan->wall_ms = 3 * plan->cpu_ms + 2000; /* a busy machine must not fail a right answer */
    return read_limit(settings, "wall-limit", true, &plan->wall_ms, error) &&
           read_limit(settings, "memory-limit", false, &plan->memory_bytes, error) &&
           read_limit(settings, "output-limit", false, &plan->output_bytes, error);
}

static bool read_flag(const json_t *settings, const char *name, bool *flag, struct error *error)
{
    return !value_of(settings, name) || setting_flag(name, value_of(settings, name), flag, error);
}

/* The reader is the one who knows its options, so it is asked. */
static bool read_reader(struct plan *plan, const json_t *settings, struct error *error)
{
    plan->reader = (struct reader_options){.notation = value_of(settings, "notation"),
                                           .labels = value_of(settings, "labels"),
                                           .encoding = value_of(settings, "encoding")};
    struct referee referee;
    referee_init(&referee, &plan->puzzles[0], NULL);
    struct transcript *trial = transcript_new(
        &(struct transcript_setup){.referee = &referee, .options = plan->reader}, error);
    bool accepted = trial != NULL;
    transcript_free(trial);
    return accepted && read_flag(settings, "strict", &plan->reader.strict, error);
}

static bool take(const char **at, const char *word)
{
    size_t length = strlen(word);
    bool found = strncmp(*at, word, length) == 0;
    *at += found ? length : 0;
    return found;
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
        else if (take(&at, "\\n"))
            buffer_append_string(out, "\n");
        else if (at[0] == '{' && at[1] >= 'a' && at[1] <= 'z')
            return false;
        else
            buffer_append(out, at++, 1);
    }
    return true;
}

static bool read_input(struct plan *plan, const json_t *settings, struct error *error)
{
    plan->input = value_of(settings, "input");
    struct buffer trial = {0};
    bool known = !plan->input || expand(plan->input, &plan->puzzles[0], &trial);
    buffer_deinit(&trial);
    return known ||
           error_set(error, ERROR_USAGE,
                     "the input '%s' may use {disks}, {pegs}, {from}, {to}, {allow} and \\n",
                     plan->input);
}

static bool check_name(const char *name, struct error *error)
{
    struct suggestion suggestion = {.typed = name};
    for (const char *const *known = plan_setting_names; *known; known++) {
        if (strcmp(*known, name) == 0)
            return true;
        suggest_consider(&suggestion, *known);
    }
    return suggest_refuse(&suggestion, "setting", error);
}

bool plan_init(struct plan *plan, const json_t *settings, struct error *error)
{
    memset(plan, 0, sizeof *plan);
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
    return read_puzzles(plan, settings, error) && read_limits(plan, settings, error) &&
           read_reader(plan, settings, error) && read_input(plan, settings, error) &&
           read_flag(settings, "any-size", &plan->any_size, error);
}

void plan_input(const struct plan *plan, const struct puzzle *puzzle, struct buffer *out)
{
    bool usual = board_tower_peg(&puzzle->start) == 0 &&
                 (puzzle->any_goal || board_tower_peg(&puzzle->goal) == puzzle->pegs - 1);
    expand(plan->input ? plan->input : usual ? "{disks}" : "{disks}\n{from}\n{to}", puzzle, out);
    if (out->length > 0 && out->data[out->length - 1] != '\n')
        buffer_append_string(out, "\n");
}

/* Room for a solution several times too long, with a large picture after every move. */
uint64_t plan_output_limit(const struct plan *plan, const struct puzzle *puzzle)
{
    if (plan->output_bytes)
        return plan->output_bytes;
    count_t moves = distance_to_goal(puzzle, NULL, &puzzle->start).moves;
    if (puzzle->pegs > 3) /* a program may well use only three of them */
        moves = (count_t)1 << puzzle->disks;
    count_t per_move = 1024 + 64 * (count_t)puzzle->disks * (count_t)puzzle->disks;
    return (uint64_t)count_min(LEAST_OUTPUT_BYTES + count_min(moves, UINT64_MAX) * per_move,
                               INT64_MAX);
}

uint64_t plan_seconds(const struct plan *plan)
{
    return (uint64_t)plan->test_count * (plan->wall_ms / 1000 + 1);
}
