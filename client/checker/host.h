#pragma once

#include "checker/host_verdict.h"

/* To no host does this mean "accepted", and to all that can tell it means "the checker failed". */
enum { HOST_EXIT_FAILED = 3 };

enum { HOST_MOST_ARGUMENTS = 5, HOST_STDIN = -1, HOST_SECOND_OR_THIRD = -2 };

/* How an online judge calls a checker. The test's input is always the first argument. */
struct host {
    const char *name;
    const char *usage;
    size_t least_arguments, most_arguments;
    int output;                          /* which argument is the solver's output */
    int exit_codes[HOST_VERDICT_FAILED]; /* by verdict */

    /* Gives the host a line for people. `arguments` are padded with NULLs. */
    bool (*tell)(char *const *arguments, enum host_verdict verdict, const char *message,
                 struct error *error);
};

/* NULL, with ERROR_USAGE, if there is none of that name. */
const struct host *host_find(const char *name, struct error *error);

/* The name of the host that would call a checker in this way, or NULL. */
const char *host_recognise(const char *program, char *const *arguments, size_t count);
