#pragma once

#include "base/option.h"
#include "puzzle/puzzle.h"

/*
 * The options that state a puzzle. They have the same names on the command line, in an assignment
 * file, on the wire and for the checker. To add one, give it a row here and a field in struct
 * puzzle_spec, which puzzle_init() reads and puzzle_describe() writes.
 */
enum { PUZZLE_OPTION_COUNT = 6 };

extern const struct option_spec puzzle_options[PUZZLE_OPTION_COUNT + 1];

/* The size comes first, so that those who have their own way to give it can leave it out. */
#define PUZZLE_OPTIONS_BUT_DISKS (puzzle_options + 1)

/* NULL if there is none of that name. */
const struct option_spec *puzzle_options_find(const char *name);

/* Passes over a template's {disks}, {n}, {from} or the like, and returns its option; or NULL. */
const struct option_spec *puzzle_options_take_placeholder(const char **template);

static inline bool puzzle_options_is_number(const struct option_spec *option)
{
    return option->kind == OPTION_INTEGER || option->kind == OPTION_SEED;
}

/* Sets an option from what a person wrote, which is borrowed; NULL does nothing. */
bool puzzle_options_parse(struct puzzle_spec *spec, const struct option_spec *option,
                          const char *text, struct error *error);

/* False if the number is outside the option's range. */
bool puzzle_options_set_number(struct puzzle_spec *spec, const struct option_spec *option,
                               uint64_t number);

uint64_t puzzle_options_number(const struct puzzle_spec *spec, const struct option_spec *option);
const char *puzzle_options_text(const struct puzzle_spec *spec, const struct option_spec *option);
