#pragma once

#include "sandbox.h"

/* One run of a compiler or a submission. It finds a fresh copy of the program's files. */
struct command {
    enum order_kind kind;
    char *const *arguments;    /* ends with NULL */
    const char *last_argument; /* optional */
    char *const *environment;  /* ends with NULL */
    const struct buffer *input;
    struct order_limits limits;

    /* Hears ORDER_STDOUT and ORDER_STDERR as they come. False ends the command and the hearing. */
    bool (*hear)(void *context, int stream, const char *bytes, size_t length);
    void *context;

    /* Results. */
    struct outcome outcome; /* never ENDING_BROKEN */
    bool took_input;
};

/* False only for a failure of ours, after which the sandbox is of no further use. */
bool command_run(struct command *command, const struct sandbox *sandbox, struct error *error);
