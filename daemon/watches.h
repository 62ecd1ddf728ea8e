#pragma once

#include "peer.h"
#include "session.h"

/*
 * Who follows which session. An event holds the session's whole state, so a watcher who reads
 * slowly can simply miss some and be caught up later: no player ever waits, and no queue grows.
 */
enum { WATCH_BUCKETS = 512 };

LIST_HEAD(watcher_list, peer);

struct watches {
    struct watcher_list by_session[WATCH_BUCKETS];
    struct watcher_list everything;
    struct watcher_list ending; /* until the turn that ends them is committed */
};

struct event {
    const char *name;
    const struct peer *by;
    const struct move *played;
    size_t played_count;
    json_t *illegal;
};

/* Replaces the peer's watch. NULL for `session` follows them all. */
void watches_add(struct watches *watches, struct peer *peer, const struct session *session);
void watches_remove(struct peer *peer);

void watches_tell(struct watches *watches, const struct session *session,
                  const struct event *event);

/* Ends every watch on a session that is about to be removed. */
void watches_end_all(struct watches *watches, const struct session *session, const struct peer *by);

/* Ends those of one user, who may no longer see it. */
void watches_revoke(struct watches *watches, const struct session *session, uint32_t user,
                    const struct peer *by);

/* For a lagging peer who has read everything. `session` is NULL if it follows them all. */
void watches_catch_up(struct peer *peer, const struct session *session);

void watches_end_turn(struct watches *watches, bool committed);
