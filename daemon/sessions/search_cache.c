#include "sessions/search_cache.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* Room for two of the largest, so that one just finished outlives the start of the next. */
enum { KEPT_BYTES = 65 << 20, KEPT_SEARCHES = 256 };

struct entry {
    struct puzzle puzzle;
    struct search *search;
};

struct search_cache {
    const struct executor *executor;
    bool *woken;
    struct entry kept[KEPT_SEARCHES]; /* most recently used first */
    size_t count;
    size_t bytes; /* with the running one's */
    bool running;
    struct entry next; /* the task's, while running */
};

struct search_cache *search_cache_new(const struct executor *executor, bool *woken)
{
    struct search_cache *cache = memory_new(1, sizeof *cache);
    cache->executor = executor;
    cache->woken = woken;
    return cache;
}

static void drop_oldest(struct search_cache *cache)
{
    struct entry *oldest = &cache->kept[--cache->count];
    cache->bytes -= search_bytes(&oldest->puzzle);
    search_free(oldest->search);
}

void search_cache_free(struct search_cache *cache)
{
    while (cache->count > 0)
        drop_oldest(cache);
    free(cache);
}

/* Overwrites the entry at `index`. */
static void put_first(struct search_cache *cache, size_t index, struct entry entry)
{
    memmove(cache->kept + 1, cache->kept, index * sizeof entry);
    cache->kept[0] = entry;
}

static void run_search(void *context)
{
    struct entry *next = &((struct search_cache *)context)->next;
    next->search = search_new(&next->puzzle);
}

static void finish_search(void *context)
{
    struct search_cache *cache = context;
    put_first(cache, cache->count++, cache->next);
    cache->running = false;
    *cache->woken = true;
}

static void start_search(struct search_cache *cache, const struct puzzle *puzzle)
{
    cache->bytes += search_bytes(puzzle);
    while (cache->count > 0 && (cache->bytes > KEPT_BYTES || cache->count == KEPT_SEARCHES))
        drop_oldest(cache);
    cache->running = true;
    cache->next.puzzle = *puzzle;
    struct task task = {.run = run_search, .finish = finish_search, .context = cache};
    cache->executor->start_task(cache->executor->context, task);
}

bool search_cache_get(struct search_cache *cache, const struct puzzle *puzzle,
                      const struct search **search)
{
    *search = NULL;
    if (!search_applies(puzzle))
        return true;
    for (size_t i = 0; i < cache->count; i++) {
        if (search_is_shared(&cache->kept[i].puzzle, puzzle)) {
            *search = cache->kept[i].search;
            put_first(cache, i, cache->kept[i]);
            return true;
        }
    }
    if (!cache->running)
        start_search(cache, puzzle);
    return false;
}
