#include "cli/options.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/setting.h"

const struct option_spec options_sandbox[] = {
    {"no-sandbox", 0, NULL,
     "run programs without protection: they can read and change your files (private daemon only)"},
    {0},
};

const struct option_spec options_session[] = {
    {"session", 's', "NAME", "the session to use (default: $HANOI_SESSION, or else your newest)"},
    {0},
};

const struct option_spec options_html[] = {
    {"html", 0, "FILE", "also write a web page"},
    {0},
};

static bool read_puzzle_option(struct invocation *invocation, const struct option_spec *option,
                               struct puzzle_spec *spec)
{
    const char *text = invocation_value(invocation, option->name);
    uint64_t number;
    if (!text || !puzzle_options_is_number(option))
        return puzzle_options_parse(spec, option, text, &invocation->error);
    return invocation_number(invocation, option->name, option->least, option->most, &number) &&
           puzzle_options_set_number(spec, option, number);
}

bool options_read_spec(struct invocation *invocation, struct puzzle_spec *spec)
{
    *spec = (struct puzzle_spec){0};
    for (const struct option_spec *option = puzzle_options; option->name; option++)
        if (!read_puzzle_option(invocation, option, spec))
            return false;
    return true;
}

bool options_read_puzzle(struct invocation *invocation, struct puzzle *puzzle, bool *sized)
{
    struct puzzle_spec spec;
    if (!options_read_spec(invocation, &spec))
        return false;
    if (sized)
        *sized = puzzle_spec_has_size(&spec);
    return puzzle_init(puzzle, &spec, &invocation->error);
}

bool options_any_given(const struct invocation *invocation, const struct option_spec *list)
{
    for (; list->name; list++)
        if (invocation_has(invocation, list->name))
            return true;
    return false;
}

bool options_read_labels(struct invocation *invocation, int pegs, struct labels *labels)
{
    return labels_parse(labels, invocation_value(invocation, "labels"), pegs, &invocation->error);
}

/* Texts and flags cannot fail, since a flag takes no value on the command line. */
static void read_table(const struct invocation *invocation, const struct option_spec *option,
                       struct reader_options *reader)
{
    struct error unused;
    for (; option->name; option++)
        setting_store(option, invocation_value(invocation, option->name), reader, &unused);
}

struct reader_options options_read_reader(const struct invocation *invocation)
{
    struct reader_options reader = {0};
    read_table(invocation, plan_label_options, &reader);
    read_table(invocation, plan_reader_options, &reader);
    read_table(invocation, plan_format_options, &reader);
    return reader;
}

void options_set_text(json_t *params, const char *key, const char *text)
{
    if (text)
        json_object_set_new(params, key, json_string_nocheck(text));
}

json_t *options_read_settings(const struct invocation *invocation)
{
    json_t *settings = json_object();
    const struct option_spec *setting;
    for (size_t i = 0; (setting = plan_setting(i)); i++)
        options_set_text(settings, setting->name, invocation_value(invocation, setting->name));
    return settings;
}

json_t *options_session_params(const struct invocation *invocation)
{
    const char *name = invocation_value(invocation, "session"), *variable = getenv("HANOI_SESSION");
    json_t *params = json_object();
    options_set_text(params, "session", name || !variable || !variable[0] ? name : variable);
    return params;
}

json_t *options_course_params(const struct invocation *invocation)
{
    json_t *params = json_object();
    options_set_text(params, "assignment", invocation_argument(invocation, 0));
    options_set_text(params, "user", invocation_argument(invocation, 1));
    return params;
}

const char *options_join_arguments(const struct invocation *invocation, size_t first,
                                   struct buffer *text)
{
    for (size_t i = first; i < invocation->argument_count; i++)
        buffer_printf(text, "%s%s", i > first ? " " : "", invocation->arguments[i]);
    return invocation->argument_count > first ? buffer_string(text) : NULL;
}

void options_set_words(json_t *params, const char *key, const struct invocation *invocation,
                       size_t first)
{
    SCOPED(buffer) words = {0};
    options_set_text(params, key, options_join_arguments(invocation, first, &words));
}
