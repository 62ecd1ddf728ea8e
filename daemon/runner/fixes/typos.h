#pragma once

#include "fixes/finder.h"

/* Small mistakes in writing the language, which need no knowledge of the puzzle. */

/* Offers to replace each match of `pattern` by itself, then all at once. */
void typos_replace(struct finder *finder, const char *pattern, const char *replacement,
                   enum rank rank);

/* For the names that the compiler or the crash calls unknown. */
void typos_respell(struct finder *finder);

void typos_add_semicolon(struct finder *finder);
