#pragma once

#include <stdint.h>

#include "base/error.h"
#include "base/option.h"

/* The kinds of value that people write in options and files. Failures are ERROR_USAGE. */

/* yes, no, true, false, on, off, 1 or 0. An option without a value is "", and means yes. */
bool setting_flag(const char *name, const char *text, bool *flag, struct error *error);

/* Which of `choices` the text is, in any letter case. They end with NULL. */
bool setting_choice(const char *name, const char *text, const char *const *choices, int *choice,
                    struct error *error);

bool setting_integer(const char *name, const char *text, uint64_t least, uint64_t most,
                     uint64_t *integer, struct error *error);

/* A decimal number, which may be followed by `unit`, as in "2.5 s". */
bool setting_amount(const char *name, const char *text, const char *unit, double least, double most,
                    double *amount, struct error *error);

/*
 * Puts a text, a flag, a time or a size where its row says in the struct `fields`. The text is
 * borrowed; NULL does nothing.
 */
bool setting_store(const struct option_spec *option, const char *text, void *fields,
                   struct error *error);
