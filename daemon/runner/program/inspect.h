#pragma once

#include "program/place.h"

/* Asks a language's tools about a program that has failed. A tool that fails has no answer. */

/* Appends what the recipe's `warnings` command prints. */
void inspect_warnings(const struct program *program, const struct sandbox *sandbox,
                      struct buffer *warnings);

/* The first of them that a `warning` rule knows: its sentence, which the caller frees, or NULL. */
char *inspect_explain_warnings(const struct program *program, const char *warnings,
                               struct place *place);

enum { INSPECT_ADDRESSES_SIZE = 512 };

/* Moves the addresses that a compiled program gives when it crashes out of its stderr. */
void inspect_take_addresses(struct buffer *errors, char addresses[INSPECT_ADDRESSES_SIZE]);

/* The innermost line of the student's among those addresses. */
struct place inspect_crash(const struct program *program, const struct sandbox *sandbox,
                           const char *addresses);
