#include "puzzle/options.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "base/setting.h"

#define FIELD(name) offsetof(struct puzzle_spec, name)

const struct option_spec puzzle_options[] = {
    {"disks", 'n', "N", "the number of disks, 1 to 64", .kind = OPTION_INTEGER,
     .offset = FIELD(disks), .least = 1, .most = MAX_DISKS, .noun = "the number of disks"},
    {"pegs", 0, "P", "the number of pegs, 3 to 8", .kind = OPTION_INTEGER, .offset = FIELD(pegs),
     .least = MIN_PEGS, .most = MAX_PEGS, .noun = "the number of pegs"},
    {"from", 0, "POSITION",
     "where the disks start: one peg, or a peg for each disk, smallest first, such as CCA "
     "(default: A)",
     .kind = OPTION_POSITION, .offset = FIELD(from)},
    {"to", 0, "POSITION",
     "where the disks must end; 'any' accepts a tower on any other peg (default: the last peg)",
     .kind = OPTION_POSITION, .offset = FIELD(to)},
    {"allow", 0, "RULE",
     "which moves are allowed: all, adjacent, cyclic, or a list such as AB,BC,CA",
     .kind = OPTION_TEXT, .offset = FIELD(allow)},
    {"random", 0, "SEED",
     "start from a random position; the same SEED (a number) always gives the same position",
     .kind = OPTION_SEED, .offset = FIELD(seed), .most = UINT64_MAX, .noun = "the seed"},
    [PUZZLE_OPTION_COUNT] = {0},
};

static void *field_of(const struct puzzle_spec *spec, const struct option_spec *option)
{
    return (char *)spec + option->offset;
}

const struct option_spec *puzzle_options_find(const char *name)
{
    for (const struct option_spec *option = puzzle_options; option->name; option++)
        if (strcmp(option->name, name) == 0)
            return option;
    return NULL;
}

const struct option_spec *puzzle_options_take_placeholder(const char **template)
{
    char name[32];
    size_t length = strcspn(*template, "}");
    if (**template != '{' || !(*template)[length] || length > sizeof name)
        return NULL;
    snprintf(name, sizeof name, "%.*s", (int)length - 1, *template + 1);
    const struct option_spec *option = puzzle_options_find(strcmp(name, "n") == 0 ? "disks" : name);
    if (!option || option->kind == OPTION_SEED)
        return NULL;
    *template += length + 1;
    return option;
}

bool puzzle_options_set_number(struct puzzle_spec *spec, const struct option_spec *option,
                               uint64_t number)
{
    assert(puzzle_options_is_number(option));
    if (number < option->least || number > option->most)
        return false;
    if (option->kind == OPTION_INTEGER)
        *(int *)field_of(spec, option) = (int)number;
    else
        *(uint64_t *)field_of(spec, option) = number;
    spec->scrambled |= option->kind == OPTION_SEED;
    return true;
}

bool puzzle_options_parse(struct puzzle_spec *spec, const struct option_spec *option,
                          const char *text, struct error *error)
{
    uint64_t number;
    if (text && puzzle_options_is_number(option))
        return setting_integer(option->name, text, option->least, option->most, &number, error) &&
               puzzle_options_set_number(spec, option, number);
    if (text)
        *(const char **)field_of(spec, option) = text;
    return true;
}

uint64_t puzzle_options_number(const struct puzzle_spec *spec, const struct option_spec *option)
{
    assert(puzzle_options_is_number(option));
    const void *field = field_of(spec, option);
    return option->kind == OPTION_SEED ? *(const uint64_t *)field : (uint64_t)(*(const int *)field);
}

const char *puzzle_options_text(const struct puzzle_spec *spec, const struct option_spec *option)
{
    assert(!puzzle_options_is_number(option));
    return *(const char **)field_of(spec, option);
}
