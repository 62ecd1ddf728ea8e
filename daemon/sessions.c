#include "sessions.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/memory.h"
#include "base/text.h"

enum { BUCKETS = 4096 };

LIST_HEAD(bucket, session);

struct sessions {
    struct store *store;
    struct accounts *accounts;
    struct bucket buckets[BUCKETS];
    TAILQ_HEAD(, session) clean; /* least recently used first */
    TAILQ_HEAD(, session) dirty;
    size_t count;
};

struct sessions *sessions_new(struct store *store, struct accounts *accounts)
{
    struct sessions *sessions = memory_new(1, sizeof *sessions);
    sessions->store = store;
    sessions->accounts = accounts;
    TAILQ_INIT(&sessions->clean);
    TAILQ_INIT(&sessions->dirty);
    return sessions;
}

void sessions_free(struct sessions *sessions)
{
    if (!sessions)
        return;
    assert(TAILQ_EMPTY(&sessions->dirty));
    sessions_trim(sessions, 0);
    free(sessions);
}

static struct bucket *bucket_of(struct sessions *sessions, uint32_t owner, const char *name)
{
    return &sessions->buckets[(text_hash(name) + owner) % BUCKETS];
}

static struct session *remember(struct sessions *sessions, const struct session_row *row)
{
    struct session *session = memory_new(1, sizeof *session);
    session->row = *row;
    session->account = accounts_get(sessions->accounts, row->owner);
    LIST_INSERT_HEAD(bucket_of(sessions, row->owner, row->name), session, bucket_link);
    TAILQ_INSERT_TAIL(&sessions->clean, session, age_link);
    sessions->count++;
    return session;
}

static void leave_queue(struct sessions *sessions, struct session *session)
{
    if (session->dirty)
        TAILQ_REMOVE(&sessions->dirty, session, age_link);
    else
        TAILQ_REMOVE(&sessions->clean, session, age_link);
}

static void requeue(struct sessions *sessions, struct session *session, bool dirty)
{
    leave_queue(sessions, session);
    session->dirty = dirty;
    if (dirty)
        TAILQ_INSERT_TAIL(&sessions->dirty, session, age_link);
    else
        TAILQ_INSERT_TAIL(&sessions->clean, session, age_link);
}

static void forget(struct sessions *sessions, struct session *session)
{
    leave_queue(sessions, session);
    LIST_REMOVE(session, bucket_link);
    sessions->count--;
    free(session);
}

struct session *sessions_find(struct sessions *sessions, uint32_t owner, const char *name)
{
    struct session *session;
    LIST_FOREACH (session, bucket_of(sessions, owner, name), bucket_link) {
        if (session->row.owner == owner && strcmp(session->row.name, name) == 0) {
            requeue(sessions, session, session->dirty);
            return session;
        }
    }
    struct session_row row;
    return session_rows_find(sessions->store, owner, name, &row) ? remember(sessions, &row) : NULL;
}

static void make_up_name(struct sessions *sessions, struct session_row *row)
{
    /* Ids are never reused, so a removed session's name does not pass to a new one. */
    uint64_t number = (uint64_t)session_rows_last_id(sessions->store);
    do
        text_format(row->name, sizeof row->name, "s%" PRIu64, ++number);
    while (sessions_find(sessions, row->owner, row->name));
}

struct session *sessions_create(struct sessions *sessions, uint32_t owner, const char *name,
                                const struct puzzle *puzzle, const struct search *search)
{
    struct session_row row = {.owner = owner, .created = time(NULL)};
    row.updated = row.created;
    if (name)
        text_format(row.name, sizeof row.name, "%s", name);
    else
        make_up_name(sessions, &row);
    referee_init(&row.referee, puzzle, search);
    session_release_search(&row);
    session_rows_insert(sessions->store, &row);

    struct session *session = remember(sessions, &row);
    session->account->sessions++;
    return session;
}

void sessions_remove(struct sessions *sessions, struct session *session)
{
    session->account->sessions--;
    session->account->stored_bytes -= session->row.referee.moves;
    session_rows_delete(sessions->store, session->row.id);
    forget(sessions, session);
}

void sessions_mark_changed(struct sessions *sessions, struct session *session)
{
    session->row.revision++;
    if (!session->dirty) {
        session->row.updated = time(NULL);
        requeue(sessions, session, true);
    }
}

void sessions_flush(struct sessions *sessions)
{
    for (struct session *session; (session = TAILQ_FIRST(&sessions->dirty));) {
        session_rows_update(sessions->store, &session->row);
        requeue(sessions, session, false);
    }
}

void sessions_trim(struct sessions *sessions, size_t keep)
{
    struct session *session = TAILQ_FIRST(&sessions->clean);
    while (session && sessions->count > keep) {
        struct session *next = TAILQ_NEXT(session, age_link);
        forget(sessions, session);
        session = next;
    }
}
