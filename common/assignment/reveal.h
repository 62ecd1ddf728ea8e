#pragma once

#include <jansson.h>

/* How much an assignment tells students about what is wrong. Each adds to the one before. */
enum reveal { REVEAL_VERDICT, REVEAL_HINT, REVEAL_LINE, REVEAL_FIX, REVEAL_COUNT };

/* It ends with NULL. */
extern const char *const reveal_names[];

/*
 * A new copy of a described result, submission or grade, with only what a student may be told,
 * and with `reveal`, the name of the level. What is withheld becomes null, or an empty list.
 */
json_t *reveal_filter(const json_t *described, enum reveal level);
