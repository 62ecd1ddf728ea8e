/* The reverse of plan_input(): matches a text against its template, whatever the spacing. */
#include "checker/testfile.h"

#include <string.h>

#include "base/text.h"

#define SPACES " \t\r\n"
#define DIGITS "0123456789"
#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

enum field { FIELD_DISKS, FIELD_PEGS, FIELD_FROM, FIELD_TO, FIELD_ALLOW, FIELD_COUNT };

static const struct slot {
    const char *name;
    enum field field;
    const char *characters;
} slots[] = {
    {"{disks}", FIELD_DISKS, DIGITS},
    {"{n}", FIELD_DISKS, DIGITS},
    {"{pegs}", FIELD_PEGS, DIGITS},
    {"{from}", FIELD_FROM, LETTERS},
    {"{to}", FIELD_TO, LETTERS},
    {"{allow}", FIELD_ALLOW, LETTERS ","},
    {0},
};

/* What the file says; "" where it is silent. */
struct stated {
    char fields[FIELD_COUNT][ALLOW_TEXT_SIZE];
};

static bool take(const char **at, const char *word)
{
    bool found = strncmp(*at, word, strlen(word)) == 0;
    *at += found ? strlen(word) : 0;
    return found;
}

static bool match_slot(const struct slot *slot, const char **text, struct stated *stated)
{
    char *field = stated->fields[slot->field];
    size_t length = strspn(*text, slot->characters);
    while (length > 0 && (*text)[length - 1] == ',')
        length--;
    if (length == 0 || length >= sizeof stated->fields[0])
        return false;
    if (!field[0])
        memcpy(field, *text, length);
    return strlen(field) == length && take(text, field);
}

static bool match_next(const char **template, const char **text, struct stated *stated)
{
    *text += strspn(*text, SPACES);
    if (take(template, "\\n"))
        return true;
    for (const struct slot *slot = slots; slot->name; slot++)
        if (take(template, slot->name))
            return match_slot(slot, text, stated);
    char wanted = *(*template)++;
    return strchr(SPACES, wanted) || take(text, (char[]){wanted, '\0'});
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

static bool read_number(const char *name, const char *text, uint64_t least, uint64_t most,
                        uint64_t *number, struct error *error)
{
    return !text || (text_to_number(text, most, number) && *number >= least) ||
           error_set(error, ERROR_USAGE, "%s must be from %ju to %ju, not '%s'", name,
                     (uintmax_t)least, (uintmax_t)most, text);
}

static const char *field_of(const struct stated *stated, enum field field)
{
    return stated->fields[field][0] ? stated->fields[field] : NULL;
}

static bool read_size(const struct stated *stated, uint64_t *disks, struct error *error)
{
    *disks = strlen(stated->fields[FIELD_FROM]);
    if (!*disks && !field_of(stated, FIELD_DISKS))
        return error_set(error, ERROR_USAGE,
                         "the input must give the size, with {disks} or {from}");
    return read_number("the number of disks", field_of(stated, FIELD_DISKS), 1, MAX_DISKS, disks,
                       error);
}

static const char *either(const char *first, const char *second)
{
    return first ? first : second;
}

static bool build(const struct settings *first, const struct settings *second, uint64_t disks,
                  struct puzzle *puzzle, struct error *error)
{
    const struct settings *start = first->from || first->random ? first : second;
    struct puzzle_spec spec = {.disks = (int)disks,
                               .from = start->from,
                               .to = either(first->to, second->to),
                               .allow = either(first->allow, second->allow),
                               .scrambled = start->random != NULL};
    uint64_t pegs = 0;
    if (!read_number("the number of pegs", either(first->pegs, second->pegs), MIN_PEGS, MAX_PEGS,
                     &pegs, error) ||
        !read_number("the seed", start->random, 0, UINT64_MAX, &spec.seed, error))
        return false;
    spec.pegs = (int)pegs;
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
    uint64_t disks;
    if (!read_stated(text, settings->input, &stated, error) || !read_size(&stated, &disks, error))
        return false;
    struct settings file = {.pegs = field_of(&stated, FIELD_PEGS),
                            .from = field_of(&stated, FIELD_FROM),
                            .to = field_of(&stated, FIELD_TO),
                            .allow = field_of(&stated, FIELD_ALLOW)};
    struct puzzle by_settings;
    return build(&file, settings, disks, puzzle, error) &&
           build(settings, &file, disks, &by_settings, error) &&
           (are_equal(puzzle, &by_settings) ||
            error_set(error, ERROR_USAGE,
                      "the test's input and the options describe different puzzles"));
}
