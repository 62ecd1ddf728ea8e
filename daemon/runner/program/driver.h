#pragma once

#include "program/program.h"
#include "program/selection.h"

/* A teacher's driver: what it does with the student's code, and which of the two a fault is in. */

/* Whether the driver only starts the student's program, which must then run as it was written. */
bool driver_only_starts(const struct selection *selection, const struct source_set *sources);

/* Adds what a program needs for the teacher's files, once its commands are known. */
void driver_prepare(struct program *program, const struct selection *selection,
                    const struct source_set *sources);

/*
 * If the compiler's first complaint is about a teacher's file, says so in the refusal. That becomes
 * a judge's error if no submission could have caused it.
 */
void driver_explain_compile(const struct program *program, const char *output,
                            struct refusal *refusal);

/* Whether an uncaught error came from a teacher's file. `errors` is the end of stderr. */
bool driver_raised(const struct program *program, const char *errors);

/* What a failed run said, or NULL. The caller frees it. */
char *driver_message(const struct program *program, const char *errors);
