#pragma once

#include "sandbox/sandbox.h"

/* One run of a compiler or a submission. It finds a fresh copy of the program's files. */
struct process {
    enum init_action kind;
    char *const *arguments;   /* ends with NULL */
    char *const *environment; /* ends with NULL */
    const struct buffer *input;
    struct process_files files;
    struct process_limits limits;

    bool has_report; /* it may write to PROCESS_REPORT too */

    /* Gets each stream as it comes. False ends the process. */
    bool (*on_output)(void *context, int stream, const char *bytes, size_t length);
    void *context;

    /* Results. */
    struct process_end end; /* never END_HOST_BUSY or END_BROKEN */
    bool took_input;        /* or may have, from its file */
    bool filled_pipe;       /* or came near it, so it may have had to wait for us to read */
};

/* False only for a failure of ours, after which the sandbox is of no further use. */
bool process_run(struct process *process, const struct sandbox *sandbox, struct error *error);
