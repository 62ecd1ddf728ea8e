#pragma once

#include <jansson.h>
#include <sys/queue.h>

#include "sessions/accounts.h"
#include "sessions/peer.h"
#include "store/lab_rows.h"
#include "store/session_rows.h"

/* One attempt at a puzzle. Its last few moves live in its row, and the rest in chunks. */
struct session {
    struct session_row row;
    struct account *account; /* the owner's */
    struct lab_place lab;    /* if the row has a `lab_start`. The cache keeps it up to date */

    /* The cache's own. */
    LIST_ENTRY(session) bucket_link;
    TAILQ_ENTRY(session) age_link;
    bool dirty;
    uint64_t lab_changes; /* the cache's count when `lab` was read */
};

/* Notes what the referee's search says of the position, and lets go of it. */
void session_release_search(struct session_row *row);

/*
 * These change the session in memory; session_cache_mark_changed() must follow. `search` is the
 * puzzle's, or NULL if it has none.
 */

/* As referee_play(), and counts a refusal. */
size_t session_play(struct session *session, struct store *store, const struct search *search,
                    const struct move *moves, size_t count);

/*
 * `count` is at most the number of moves made. False if it is too many for one turn: nothing has
 * changed but `progress`, from which the same call goes on.
 */
bool session_undo(struct session *session, struct store *store, const struct search *search,
                  uint64_t count, struct progress *progress);

/* Back to the start, with every counter at zero but the revision, and a lab's hints and undos. */
void session_reset(struct session *session, struct store *store);

/* Appends packed moves, from the one after the first `skip`. They must all exist. */
void session_read_moves(const struct session *session, struct store *store, uint64_t skip,
                        size_t count, struct buffer *packed);

/* Its name as a peer would write it, and its report for that peer. New references. */
json_t *session_name_for(const struct session *session, const struct peer *peer);
json_t *session_describe(const struct session *session, const struct peer *peer);
