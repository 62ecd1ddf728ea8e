#pragma once

#include "program/program.h"

/* One run of a compiler, or of another of a language's tools, in a program's sandbox. */
struct tool {
    const struct string_list *command;
    const struct buffer *input;   /* or NULL */
    struct process_limits limits; /* all zeros for those of a quick tool */
    bool runs_as_test;            /* so it can start no other process, and leaves no files */

    /* Where stdout and stderr go, or NULL. They may be one buffer. */
    struct buffer *output, *errors;
    size_t most_bytes; /* that a buffer may hold; the rest is dropped */

    /* Results. */
    struct process_end end;
    bool overflowed; /* some of stdout was dropped */
};

enum { TOOL_MEMORY_MIB = 1024, TOOL_MEMORY_BYTES = TOOL_MEMORY_MIB << 20 };

/* False only for a failure of ours. `program` gives the environment. */
bool tool_run(struct tool *tool, const struct program *program, const struct sandbox *sandbox,
              struct error *error);

/* Whether it exited with status 0. */
bool tool_succeeded(const struct tool *tool);
