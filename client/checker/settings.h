#pragma once

#include "base/error.h"
#include "puzzle/options.h"

/* How a test is judged, in the words of `judge`'s options. NULL if not given; "" for a flag. */
struct settings {
    const char *puzzle[PUZZLE_OPTION_COUNT]; /* in the order of puzzle_options[] */
    const char *labels, *notation, *encoding, *strict, *last, *total, *exact;
    const char *input, *any_length;
};

/* Where an option's value belongs; NULL if it is none of these. */
const char **settings_field(struct settings *settings, const char *name, bool *is_flag);
