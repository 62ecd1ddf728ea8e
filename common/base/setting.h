#pragma once

#include <stdint.h>

#include "base/error.h"

/* The kinds of value that people write in options and files. Failures are ERROR_USAGE. */

/* yes, no, true, false, on, off, 1 or 0. An option without a value is "", and means yes. */
bool setting_flag(const char *name, const char *text, bool *flag, struct error *error);

bool setting_integer(const char *name, const char *text, uint64_t least, uint64_t most,
                     uint64_t *integer, struct error *error);

/* A decimal number, which may be followed by `unit`, as in "2.5 s". */
bool setting_amount(const char *name, const char *text, const char *unit, double least, double most,
                    double *amount, struct error *error);
