#pragma once

#include <uv.h>

#include "puzzle/search.h"

/* Searches run on a worker thread, one at a time, and the latest are kept for all who ask. */
struct searches;

/* `woken` is set whenever one finishes. */
struct searches *searches_new(uv_loop_t *loop, bool *woken);

/* Only once the loop has run dry. */
void searches_free(struct searches *searches);

/*
 * Sets `search`, to NULL if the puzzle has none, and good until the next call. False if it is not
 * ready: ask again when woken.
 */
bool searches_get(struct searches *searches, const struct puzzle *puzzle,
                  const struct search **search);
