#include "searches.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* Room for two of the largest, so that one just finished outlives the start of the next. */
enum { KEPT_BYTES = 65 << 20, KEPT_SEARCHES = 256 };

struct entry {
    struct puzzle puzzle;
    struct search *search;
};

struct searches {
    uv_loop_t *loop;
    bool *woken;
    struct entry kept[KEPT_SEARCHES]; /* most recently used first */
    size_t count;
    size_t bytes; /* with the running one's */
    bool running;
    struct entry next; /* the worker's, while running */
    uv_work_t work;
};

struct searches *searches_new(uv_loop_t *loop, bool *woken)
{
    struct searches *searches = memory_new(1, sizeof *searches);
    searches->loop = loop;
    searches->woken = woken;
    searches->work.data = searches;
    return searches;
}

static void drop_oldest(struct searches *searches)
{
    struct entry *oldest = &searches->kept[--searches->count];
    searches->bytes -= search_bytes(&oldest->puzzle);
    search_free(oldest->search);
}

void searches_free(struct searches *searches)
{
    while (searches->count > 0)
        drop_oldest(searches);
    free(searches);
}

/* Overwrites the entry at `index`. */
static void put_first(struct searches *searches, size_t index, struct entry entry)
{
    memmove(searches->kept + 1, searches->kept, index * sizeof entry);
    searches->kept[0] = entry;
}

static void search_on_worker(uv_work_t *work)
{
    struct entry *next = &((struct searches *)work->data)->next;
    next->search = search_new(&next->puzzle);
}

static void finish_search(uv_work_t *work, int status)
{
    (void)status;
    struct searches *searches = work->data;
    put_first(searches, searches->count++, searches->next);
    searches->running = false;
    *searches->woken = true;
}

static void start_search(struct searches *searches, const struct puzzle *puzzle)
{
    searches->bytes += search_bytes(puzzle);
    while (searches->count > 0 &&
           (searches->bytes > KEPT_BYTES || searches->count == KEPT_SEARCHES))
        drop_oldest(searches);
    searches->running = true;
    searches->next.puzzle = *puzzle;
    uv_queue_work(searches->loop, &searches->work, search_on_worker, finish_search);
}

bool searches_get(struct searches *searches, const struct puzzle *puzzle,
                  const struct search **search)
{
    *search = NULL;
    if (!search_applies(puzzle))
        return true;
    for (size_t i = 0; i < searches->count; i++) {
        if (search_is_shared(&searches->kept[i].puzzle, puzzle)) {
            *search = searches->kept[i].search;
            put_first(searches, i, searches->kept[i]);
            return true;
        }
    }
    if (!searches->running)
        start_search(searches, puzzle);
    return false;
}
