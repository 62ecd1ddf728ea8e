#pragma once

#include <stdint.h>

#include "base/buffer.h"
#include "base/error.h"

/* Work for another thread. `finish` follows on the daemon's own, between two turns. */
struct task {
    void (*run)(void *context);
    void (*finish)(void *context);
    void *context;
};

/* A running hanoi-runner. */
struct child;

/* The code of a failure to start that will pass: no descriptors, memory or processes were left. */
#define CHILD_SHORTAGE "busy"

/* The code of any other failure to start. It too may pass, as when the package is upgraded. */
#define CHILD_MISSING "missing"

struct child_spec {
    struct buffer input; /* for its stdin */
    uint64_t deadline_ms;
    /* `output` is all that it printed, or NULL if it did not exit well: `failure` says why. */
    void (*on_ended)(void *context, const struct buffer *output, const struct error *failure);
    void *context;
};

/*
 * Does what is too slow for a turn. The daemon's is server/loop_executor.c, and a test may bring
 * one that has neither threads nor processes.
 */
struct executor {
    void (*start_task)(void *context, struct task task);

    /*
     * Takes over the input. NULL, with `error`, if the runner is not installed. Otherwise
     * `on_ended` is called once, between two turns, even if the program cannot start; the child is
     * gone after that.
     */
    struct child *(*start_child)(void *context, struct child_spec spec, struct error *error);

    /* Asks it to stop, and kills it if it does not. */
    void (*cancel_child)(struct child *child);
    void *context;
};
