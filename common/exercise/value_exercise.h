#pragma once

#include "exercise/exercise.h"
#include "exercise/question.h"

/* The exercise "value": a program gets a puzzle, and prints a count, a move or a position. */

/* Whether a puzzle has the one proven answer that a plan expects. Fails with ERROR_USAGE. */
bool value_exercise_is_defined(const struct plan *plan, const struct puzzle *puzzle,
                               struct error *error);

/* Whether value_exercise_ask() needs a search of that puzzle. */
bool value_exercise_needs_search(const struct plan *plan, const struct puzzle *puzzle);

/* Starts the question of one test. */
void value_exercise_ask(struct question *question, const struct plan *plan,
                        const struct puzzle *puzzle, const struct search *search);
