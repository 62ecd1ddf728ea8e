#include "program/inspect.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "languages/regexp.h"
#include "program/tool.h"

/* As shims/console.c writes it. */
#define ADDRESSES_PREFIX "\nhanoi-crash-at:"

enum { KEPT_OUTPUT = 64 * 1024 };

static void run_tool(const struct string_list *command, const struct program *program,
                     const struct sandbox *sandbox, const struct buffer *input,
                     struct buffer *output)
{
    struct tool tool = {.command = command,
                        .input = input,
                        .output = output,
                        .errors = output,
                        .most_bytes = KEPT_OUTPUT};
    struct error unused;
    if (command->count)
        tool_run(&tool, program, sandbox, &unused);
}

void inspect_warnings(const struct program *program, const struct sandbox *sandbox,
                      struct buffer *warnings)
{
    run_tool(&program->warnings, program, sandbox, NULL, warnings);
}

/* The place stands at the start of the line in which the match begins. */
static struct place place_warning(const struct program *program, const char *warnings, long match)
{
    const char *feed = memrchr(warnings, '\n', (size_t)match), *start = feed ? feed + 1 : warnings;
    char *line = memory_string(start, strcspn(start, "\n"));
    struct mention mention = place_first_mention(program, line);
    free(line);
    return place_of(program, mention.name, mention.line);
}

char *inspect_explain_warnings(const struct program *program, const char *warnings,
                               struct place *place)
{
    const char *rule, *right;
    char *sentence = NULL;
    for (size_t i = 0; !sentence && (rule = recipe_line(program->recipe, RECIPE_WARNING, i)); i++) {
        char *expression = recipe_split_rule(rule, &right);
        long match = regexp_find(expression, warnings);
        *place = match < 0 ? (struct place){0} : place_warning(program, warnings, match);
        if (place->file)
            sentence = regexp_first_replacement(expression, warnings, right);
        free(expression);
    }
    return sentence;
}

void inspect_take_addresses(struct buffer *errors, char addresses[INSPECT_ADDRESSES_SIZE])
{
    const char *text = buffer_string(errors);
    const char *start = memmem(text, errors->length, ADDRESSES_PREFIX, strlen(ADDRESSES_PREFIX));
    if (!start)
        return;
    text_format(addresses, INSPECT_ADDRESSES_SIZE, "%s", start + strlen(ADDRESSES_PREFIX));
    errors->length = (size_t)(start - text);
}

static bool take_line(struct buffer *errors, const char *line)
{
    size_t length = strlen(line);
    char *start = memmem(buffer_string(errors), errors->length, line, length);
    if (!start)
        return false;
    errors->length -= length;
    memmove(start, start + length, errors->length - (size_t)(start - errors->data) + 1);
    return true;
}

/* As shims/input.c writes them. */
enum input_end inspect_take_input_end(struct buffer *errors)
{
    bool ended = take_line(errors, "\nhanoi-input-ended\n");
    if (take_line(errors, "\nhanoi-input-wanted\n"))
        return INPUT_WANTED;
    return ended ? INPUT_ENDED : INPUT_NOT_ENDED;
}

struct place inspect_crash(const struct program *program, const struct sandbox *sandbox,
                           const char *addresses)
{
    SCOPED(buffer) input = {0}, output = {0};
    struct regexp_search search;
    for (regexp_begin(&search, "0x[0-9a-f]+", addresses); regexp_next(&search);)
        buffer_printf(&input, "%.*s\n", (int)(search.groups[0].rm_eo - search.groups[0].rm_so),
                      addresses + search.groups[0].rm_so);
    regexp_end(&search);
    if (input.length)
        run_tool(&program->crash_lines, program, sandbox, &input, &output);
    return place_in_trace(program, buffer_string(&output));
}
