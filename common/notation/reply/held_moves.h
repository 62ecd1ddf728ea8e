#pragma once

#include <stdio.h>

#include "base/buffer.h"
#include "notation/setup.h"

/*
 * Moves that a listener may hear only once their block proves to be the last. Beyond a fixed
 * number they wait in a temporary file. All zeros is an empty one.
 */
struct held_moves {
    struct buffer newest;
    FILE *older;
    int failure; /* the errno of a file that could not be written or read */
};

/* Forgets the moves, and leaves an empty one. */
void held_moves_deinit(struct held_moves *held);

/* The `hear` of a move listener, whose context is the held moves. */
void held_moves_add(void *context, const struct move *moves, const uint64_t *lines, size_t count);

/* Gives the listener all the moves, in order. False, with `failure`, if some were lost. */
bool held_moves_tell(struct held_moves *held, const struct move_listener *listener);
