#pragma once

#include <stdlib.h>
#include <sys/queue.h>

#include "base/buffer.h"
#include "host/users.h"
#include "puzzle/puzzle.h"
#include "wire/protocol.h"

/* What a peer follows. See subscriptions.h. */
struct subscription {
    LIST_ENTRY(peer) link;
    bool active;
    bool lagging;    /* it has missed events */
    int64_t session; /* 0 for all */
    uint32_t owner;
    char name[LIMIT_NAME_BYTES + 1];
};

/* How far a request that takes several turns has got. All zeros until it starts. */
struct progress {
    uint64_t done;
    int64_t preloaded;        /* the student whose attempts course_preload_attempts() has read, */
    int64_t preloaded_holder; /* and with whose rejudge */
    int preload_turns;        /* the turns spent on that */
    int64_t session;          /* for an undo: which one, at what revision, and its board so far */
    uint64_t revision;
    struct board board;
    struct move *moves; /* for a long batch: those read so far; owned */
    size_t move_count;
    int64_t job; /* the one that runs the teacher's programs */
};

static inline void progress_clear(struct progress *progress)
{
    if (progress->done || progress->moves || progress->preloaded || progress->preload_turns ||
        progress->job) {
        free(progress->moves);
        *progress = (struct progress){0};
    }
}

/* The other end of a connection, as the methods see it. */
struct peer {
    uint32_t uid;
    char *name;
    bool staff;
    int64_t arrived; /* when the request came, however long it has waited for its turn */
    int64_t holder;  /* names this connection on its uploads and jobs; 0 until it has any */
    bool wants_sync; /* this turn's replies must wait until its changes are on the disk itself */
    struct progress progress;
    struct subscription subscription;
    struct buffer output; /* sent once the turn's changes are stored */

    /* To be called after adding output that the peer did not ask for in this turn. */
    void (*on_output)(struct peer *peer);
};
