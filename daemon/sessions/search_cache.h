#pragma once

#include "host/executor.h"
#include "puzzle/search.h"

/* Searches run on another thread, one at a time, and the latest are kept for all who ask. */
struct search_cache;

/* `woken` is set whenever one finishes. */
struct search_cache *search_cache_new(const struct executor *executor, bool *woken);

/* Only once its task has finished. */
void search_cache_free(struct search_cache *cache);

/*
 * Sets `search`, to NULL if the puzzle has none, and good until the next call. False if it is not
 * ready: ask again when woken.
 */
bool search_cache_get(struct search_cache *cache, const struct puzzle *puzzle,
                      const struct search **search);
