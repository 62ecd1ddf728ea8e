#include "sessions/session_cache.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "host/clock.h"

enum { BUCKETS = 4096 };

LIST_HEAD(bucket, session);

struct session_cache {
    struct store *store;
    struct accounts *accounts;
    struct bucket buckets[BUCKETS];
    TAILQ_HEAD(, session) clean; /* least recently used first */
    TAILQ_HEAD(, session) dirty;
    size_t count;
    uint64_t lab_changes; /* from 1 */
};

struct session_cache *session_cache_new(struct store *store, struct accounts *accounts)
{
    struct session_cache *cache = memory_new(1, sizeof *cache);
    cache->store = store;
    cache->accounts = accounts;
    cache->lab_changes = 1;
    TAILQ_INIT(&cache->clean);
    TAILQ_INIT(&cache->dirty);
    return cache;
}

void session_cache_free(struct session_cache *cache)
{
    if (!cache)
        return;
    assert(TAILQ_EMPTY(&cache->dirty));
    session_cache_trim(cache, 0);
    free(cache);
}

static struct bucket *bucket_of(struct session_cache *cache, uint32_t owner, const char *name)
{
    return &cache->buckets[(text_hash(name) + owner) % BUCKETS];
}

static struct session *remember(struct session_cache *cache, const struct session_row *row)
{
    struct session *session = memory_new(1, sizeof *session);
    session->row = *row;
    session->account = accounts_get(cache->accounts, row->owner);
    LIST_INSERT_HEAD(bucket_of(cache, row->owner, row->name), session, bucket_link);
    TAILQ_INSERT_TAIL(&cache->clean, session, age_link);
    cache->count++;
    return session;
}

static void leave_queue(struct session_cache *cache, struct session *session)
{
    if (session->dirty)
        TAILQ_REMOVE(&cache->dirty, session, age_link);
    else
        TAILQ_REMOVE(&cache->clean, session, age_link);
}

static void requeue(struct session_cache *cache, struct session *session, bool dirty)
{
    leave_queue(cache, session);
    session->dirty = dirty;
    if (dirty)
        TAILQ_INSERT_TAIL(&cache->dirty, session, age_link);
    else
        TAILQ_INSERT_TAIL(&cache->clean, session, age_link);
}

static void forget(struct session_cache *cache, struct session *session)
{
    leave_queue(cache, session);
    LIST_REMOVE(session, bucket_link);
    cache->count--;
    free(session);
}

static struct session *update_lab(struct session_cache *cache, struct session *session)
{
    if (session && session->row.lab_start && session->lab_changes != cache->lab_changes) {
        session->lab = lab_rows_place(cache->store, session->row.lab_start);
        session->lab_changes = cache->lab_changes;
    }
    return session;
}

struct session *session_cache_find(struct session_cache *cache, uint32_t owner, const char *name)
{
    struct session *session;
    LIST_FOREACH (session, bucket_of(cache, owner, name), bucket_link) {
        if (session->row.owner == owner && strcmp(session->row.name, name) == 0) {
            requeue(cache, session, session->dirty);
            return update_lab(cache, session);
        }
    }
    struct session_row row;
    bool found = session_rows_find(cache->store, owner, name, &row);
    return found ? update_lab(cache, remember(cache, &row)) : NULL;
}

static void make_up_name(struct session_cache *cache, struct session_row *row)
{
    /* Ids are never reused, so a removed session's name does not pass to a new one. */
    uint64_t number = (uint64_t)session_rows_last_id(cache->store);
    do
        text_format(row->name, sizeof row->name, "s%" PRIu64, ++number);
    while (session_cache_find(cache, row->owner, row->name));
}

struct session *session_cache_create(struct session_cache *cache, uint32_t owner, const char *name,
                                     const struct puzzle *puzzle, const struct search *search)
{
    struct session_row row = {.owner = owner, .created = clock_now()};
    row.updated = row.created;
    if (name)
        text_format(row.name, sizeof row.name, "%s", name);
    else
        make_up_name(cache, &row);
    referee_init(&row.referee, puzzle, search);
    session_release_search(&row);
    session_rows_insert(cache->store, &row);

    struct session *session = remember(cache, &row);
    session->account->sessions++;
    return session;
}

void session_cache_join_lab(struct session_cache *cache, struct session *session,
                            const struct lab_start *start)
{
    session->row.lab_start = start->id;
    session->row.hints = (uint64_t)start->hints;
    session->row.undos = (uint64_t)start->undos;
    session_rows_join_lab(cache->store, &session->row);
    update_lab(cache, session);
}

void session_cache_note_lab_change(struct session_cache *cache, struct session *session)
{
    cache->lab_changes++;
    update_lab(cache, session);
}

void session_cache_remove(struct session_cache *cache, struct session *session)
{
    session->account->sessions--;
    session->account->stored_bytes -= session->row.referee.moves;
    session_rows_delete(cache->store, session->row.id);
    forget(cache, session);
}

void session_cache_mark_changed(struct session_cache *cache, struct session *session)
{
    session->row.revision++;
    if (!session->dirty) {
        session->row.updated = clock_now();
        requeue(cache, session, true);
    }
}

void session_cache_flush(struct session_cache *cache)
{
    for (struct session *session; (session = TAILQ_FIRST(&cache->dirty));) {
        session_rows_update(cache->store, &session->row);
        requeue(cache, session, false);
    }
}

void session_cache_trim(struct session_cache *cache, size_t keep)
{
    struct session *session = TAILQ_FIRST(&cache->clean);
    while (session && cache->count > keep) {
        struct session *next = TAILQ_NEXT(session, age_link);
        forget(cache, session);
        session = next;
    }
}
