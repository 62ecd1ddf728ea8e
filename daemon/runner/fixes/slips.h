#pragma once

#include "fixes/finder.h"

/* Slips of the pen, which need no knowledge of the puzzle. */

/* Offers to replace every match of `pattern` at once, then each by itself. */
void slips_replace(struct finder *finder, const char *pattern, const char *replacement,
                   enum rank rank);

/* For the names that the compiler or the crash calls unknown. */
void slips_respell(struct finder *finder);

void slips_add_semicolon(struct finder *finder);
