#pragma once

#include <jansson.h>

#include "base/compare.h"
#include "puzzle/options.h"

/* Where a row has its parts, as in "metadata.size" or "choices.0.text". NULL is the usual name. */
struct answer_fields {
    const char *text;
    const char *disks;
    const char *id;
};

/* What one row asks to have judged. The text is borrowed from the row. */
struct answer {
    struct slice text;
    struct puzzle puzzle;
    bool sized; /* or else the size is to be taken from the text */
};

/* Borrowed, and NULL if the row has none. */
json_t *answer_id(const json_t *row, const struct answer_fields *fields);

/* The row's options replace the defaults. Fails with ERROR_BAD_ROW. */
bool answer_init(struct answer *answer, const json_t *row, const struct answer_fields *fields,
                 const struct puzzle_spec *defaults, struct error *error);
