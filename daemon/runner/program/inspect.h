#pragma once

#include "program/place.h"

/*
 * Finds out more about a program that has failed: from a language's tools, and from the lines that
 * our shims add to its stderr. A tool that fails has no answer.
 */

/* Appends what the recipe's `warnings` command prints. */
void inspect_warnings(const struct program *program, const struct sandbox *sandbox,
                      struct buffer *warnings);

/* The first of them that a `warning` rule knows: its sentence, which the caller frees, or NULL. */
char *inspect_explain_warnings(const struct program *program, const char *warnings,
                               struct place *place);

enum { INSPECT_ADDRESSES_SIZE = 512 };

/* Moves the addresses that a compiled program gives when it crashes out of its stderr. */
void inspect_take_addresses(struct buffer *errors, char addresses[INSPECT_ADDRESSES_SIZE]);

/* How a compiled program's reading met the end of its input. */
enum input_end {
    INPUT_NOT_ENDED,
    INPUT_ENDED,  /* in a loop that had read something, or in a wait for a key */
    INPUT_WANTED, /* at a question that was never answered */
};

/* Removes the lines that say so from its stderr. */
enum input_end inspect_take_input_end(struct buffer *errors);

/* The innermost line of the student's among those addresses. */
struct place inspect_crash(const struct program *program, const struct sandbox *sandbox,
                           const char *addresses);
