#pragma once

#include "program/program.h"

/* How a language's recursion probe is started, and what it says. See docs/recipes.md. */

/* Each is a number of calls within one recursion. */
struct recursion_cuts {
    uint64_t cut_after;  /* later calls get 1 for each argument that could be a size */
    uint64_t stop_after; /* one more ends the program */
};

struct recursion_counts {
    uint64_t recursions;
    uint64_t longest; /* the calls in the one that made most */
    uint64_t cuts;    /* arguments that were changed */
};

struct recursion_probe {
    struct program program; /* owns its `run` and `environment`, and borrows the rest */
};

/* False if the teacher's code cannot be told from the student's. Deinit either way. */
bool recursion_probe_init(struct recursion_probe *probe, const struct program *program,
                          const struct sandbox *sandbox, struct recursion_cuts cuts);
void recursion_probe_deinit(struct recursion_probe *probe);

/* False if the probe never got to work. */
bool recursion_probe_read(struct buffer *report, struct recursion_counts *counts);
