#pragma once

#include <uv.h>

#include "base/buffer.h"
#include "base/error.h"

/* A program that is given its input on stdin, and is cancelled by the end of that input. */
struct child;

/* The code of a failure to start that will pass: no descriptors, memory or processes were left. */
#define CHILD_SHORTAGE "busy"

/* Those that a running child takes from us. */
enum { CHILD_DESCRIPTORS = 2 };

/* `output` is all that it printed, or NULL if it did not exit well, and then `failure` says why. */
typedef void child_ended(void *context, const struct buffer *output, const struct error *failure);

/*
 * Takes over `input`. `ended` is called once, from the loop, even if the program cannot start; the
 * child is gone after that.
 */
struct child *child_start(uv_loop_t *loop, const char *program, struct buffer *input,
                          uint64_t deadline_ms, child_ended *ended, void *context);

/* Asks it to stop, and kills it if it does not. */
void child_cancel(struct child *child);
