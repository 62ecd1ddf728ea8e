/* The reverse of plan_input(): matches a text against its template, whatever the spacing. */
#include "checker/testfile.h"

#include <string.h>

#include "base/text.h"

#define SPACES " \t\r\n"
#define DIGITS "0123456789"
#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

/* What the file says for each of puzzle_options[]; "" where it is silent. */
struct stated {
    char fields[PUZZLE_OPTION_COUNT][ALLOW_TEXT_SIZE];
};

static bool match_slot(const struct option_spec *option, const char **text, struct stated *stated)
{
    char *field = stated->fields[option - puzzle_options];
    size_t length = strspn(*text, option->kind == OPTION_INTEGER    ? DIGITS
                                  : option->kind == OPTION_POSITION ? LETTERS
                                                                    : LETTERS ",");
    while (length > 0 && (*text)[length - 1] == ',')
        length--;
    if (length == 0 || length >= sizeof stated->fields[0])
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
    const struct option_spec *option = puzzle_options_take_slot(template);
    if (option)
        return match_slot(option, text, stated);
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

static bool read_stated(const char *text, const char *template, struct stated *stated,
                        struct error *error)
{
    if (template)
        return match(template, text, stated) ||
               error_set(error, ERROR_USAGE, "the test's input '%.60s' does not fit '%s'", text,
                         template);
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

bool testfile_parse(const char *text, const struct settings *settings, struct puzzle *puzzle,
                    struct error *error)
{
    struct stated stated;
    if (!read_stated(text, settings->input, &stated, error))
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
                      "the test's input and the options describe different puzzles"));
}
