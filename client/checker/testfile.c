/* The reverse of plan_input(): matches a text against its template, whatever the spacing. */
#include "checker/testfile.h"

#include <string.h>

#include "base/text.h"

#define SPACES " \t\r\n"
#define DIGITS "0123456789"
#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

/* What the file says for each of puzzle_options[], and for the step; "" where it is silent. */
struct stated {
    char fields[PUZZLE_OPTION_COUNT][ALLOW_TEXT_SIZE];
    char step[ALLOW_TEXT_SIZE];
};

static bool match_slot(enum option_kind kind, const char **text, char field[ALLOW_TEXT_SIZE])
{
    size_t length = strspn(*text, kind == OPTION_INTEGER    ? DIGITS
                                  : kind == OPTION_POSITION ? LETTERS
                                                            : LETTERS ",");
    while (length > 0 && (*text)[length - 1] == ',')
        length--;
    if (length == 0 || length >= ALLOW_TEXT_SIZE)
        return false;
    if (!field[0])
        memcpy(field, *text, length);
    return strlen(field) == length && text_skip_prefix(text, field);
}

static bool match_next(const char **template, const char **text, struct stated *stated)
{
    *text += strspn(*text, SPACES);
    if (text_skip_prefix(template, "\\n"))
        return true;
    if (text_skip_prefix(template, "{step}"))
        return match_slot(OPTION_INTEGER, text, stated->step);
    const struct option_spec *option = puzzle_options_take_placeholder(template);
    if (option)
        return match_slot(option->kind, text, stated->fields[option - puzzle_options]);
    char wanted = *(*template)++;
    return strchr(SPACES, wanted) || text_skip_prefix(text, (char[]){wanted, '\0'});
}

static bool match(const char *template, const char *text, struct stated *stated)
{
    *stated = (struct stated){0};
    while (*template)
        if (!match_next(&template, &text, stated))
            return false;
    return !text[strspn(text, SPACES)];
}

static bool read_by_template(const char *text, const char *template, struct stated *stated,
                             struct error *error)
{
    if (strstr(template, "{from-") || strstr(template, "{to-"))
        return error_set(error, ERROR_USAGE,
                         "a checker reads a position only from {from} and {to}, so it cannot take "
                         "the input '%s'",
                         template);
    return match(template, text, stated) ||
           error_set(error, ERROR_USAGE, "the test's input '%.60s' does not fit '%s'", text,
                     template);
}

static bool read_stated(const char *text, const struct settings *settings, struct stated *stated,
                        struct error *error)
{
    if (settings->input)
        return read_by_template(text, settings->input, stated, error);
    if (settings->expect && (match("{disks} {step}", text, stated) ||
                             match("{disks} {step} {from} {to}", text, stated)))
        return true;
    return match("{disks}", text, stated) || match("{disks} {from} {to}", text, stated) ||
           error_set(error, ERROR_USAGE,
                     "a test's input is the number of disks, and then perhaps the start and the "
                     "goal; not '%.60s'",
                     text);
}

static const char *given(const struct settings *settings, const char *name)
{
    return settings->puzzle[puzzle_options_find(name) - puzzle_options];
}

static bool read_option(struct puzzle_spec *spec, const struct option_spec *option,
                        const char *text, struct error *error)
{
    return puzzle_options_parse(spec, option, text, error) ||
           error_set(error, ERROR_USAGE, "%s must be from %ju to %ju, not '%s'", option->noun,
                     (uintmax_t)option->least, (uintmax_t)option->most, text);
}

/* Takes each option from the first that gives it. But only one of them may set the start. */
static bool build(const struct settings *first, const struct settings *second, size_t disks,
                  struct puzzle *puzzle, struct error *error)
{
    struct puzzle_spec spec = {.disks = (int)disks};
    bool has_start = given(first, "from") || given(first, "random");
    for (size_t i = 0; i < PUZZLE_OPTION_COUNT; i++) {
        const struct option_spec *option = &puzzle_options[i];
        bool is_start = option->kind == OPTION_SEED || strcmp(option->name, "from") == 0;
        const struct settings *source =
            first->puzzle[i] || (is_start && has_start) ? first : second;
        if (!read_option(&spec, option, source->puzzle[i], error))
            return false;
    }
    return puzzle_init(puzzle, &spec, error);
}

static bool are_equal(const struct puzzle *a, const struct puzzle *b)
{
    return a->pegs == b->pegs && board_equal(&a->start, &b->start) &&
           board_equal(&a->goal, &b->goal) &&
           memcmp(a->allowed, b->allowed, sizeof a->allowed) == 0;
}

static bool read_step(const char *text, const struct settings *settings, uint64_t *step,
                      struct error *error)
{
    if (!text[0])
        return true;
    if (!settings->expect)
        return error_set(error, ERROR_USAGE, "the input has {step}, so it needs --expect");
    return (text_to_number(text, UINT64_MAX, step) && *step > 0) ||
           error_set(error, ERROR_USAGE, "the step must be from 1 to %ju, not '%s'",
                     (uintmax_t)UINT64_MAX, text);
}

bool testfile_parse(const char *text, const struct settings *settings, struct puzzle *puzzle,
                    struct error *error)
{
    struct stated stated = {0};
    if (!read_stated(text, settings, &stated, error))
        return false;
    struct settings file = {0};
    for (size_t i = 0; i < PUZZLE_OPTION_COUNT; i++)
        file.puzzle[i] = stated.fields[i][0] ? stated.fields[i] : NULL;
    size_t disks = given(&file, "from") ? strlen(given(&file, "from")) : 0;
    if (!disks && !given(&file, "disks"))
        return error_set(error, ERROR_USAGE,
                         "the input must give the size, with {disks} or {from}");
    struct puzzle by_settings;
    return build(&file, settings, disks, puzzle, error) &&
           build(settings, &file, disks, &by_settings, error) &&
           (are_equal(puzzle, &by_settings) ||
            error_set(error, ERROR_USAGE,
                      "the test's input and the options describe different puzzles")) &&
           read_step(stated.step, settings, &puzzle->step, error);
}
