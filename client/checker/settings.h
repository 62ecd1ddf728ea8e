#pragma once

#include "base/error.h"
#include "puzzle/options.h"

/* How a test is judged, in the words of `judge`'s options. NULL if not given; "" for a flag. */
struct settings {
    const char *puzzle[PUZZLE_OPTION_COUNT]; /* in the order of puzzle_options[] */
    const char *labels, *notation, *encoding, *strict, *last, *total, *exact;
    const char *input, *any_length, *expect;
    const char *compare;                    /* the jury's answer is the text that is expected */
    const char *step, *cases, *expect_from; /* known only to be refused with the reason */
};

/* Where an option's value belongs; NULL if it is none of these. */
const char **settings_field(struct settings *settings, const char *name, bool *is_flag);

/* Refuses, with ERROR_USAGE, a setting that a checker would otherwise have to ignore. */
bool settings_check(const struct settings *settings, struct error *error);
