#pragma once

#include "exercise/exercise.h"

/* The exercise "value": a program gets a puzzle, and prints a count, a move or a position. */

/* Whether a puzzle has the one proven answer that a plan expects. Fails with ERROR_USAGE. */
bool value_is_defined(const struct plan *plan, const struct puzzle *puzzle, struct error *error);

/* Appends the whole text that is expected. Without a `search`, it makes one if it needs one. */
void value_expected(const struct plan *plan, const struct puzzle *puzzle,
                    const struct search *search, struct buffer *out);
