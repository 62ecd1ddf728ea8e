#pragma once

#include "diagnosis/mistake.h"

/* How one whole number came out in place of another. Both are in decimal, of any length. */

/* 1 if `found` is one more than `expected`, -1 if it is one less, and otherwise 0. */
int wrong_number_is_off_by(const char *expected, const char *found);

/* An overflow, the rounding of a float, or MISTAKE_NONE. */
enum mistake wrong_number_find_limit(const char *expected, const char *found);
