#pragma once

#include "sessions/peer.h"
#include "sessions/session.h"

/*
 * Who follows which session. An event holds the session's whole state, so a subscriber who reads
 * slowly can simply miss some and be caught up later: no player ever waits, and no queue grows.
 */
enum { SUBSCRIPTION_BUCKETS = 512 };

LIST_HEAD(subscriber_list, peer);

struct subscriptions {
    struct subscriber_list by_session[SUBSCRIPTION_BUCKETS];
    struct subscriber_list everything;
    struct subscriber_list ending; /* until the turn that ends them is committed */
};

struct event {
    const char *name;
    const struct peer *by;
    const struct move *played;
    size_t played_count;
    json_t *illegal;
};

/* Replaces the peer's subscription. NULL for `session` follows them all. */
void subscriptions_add(struct subscriptions *subscriptions, struct peer *peer,
                       const struct session *session);
void subscriptions_remove(struct peer *peer);

void subscriptions_notify(struct subscriptions *subscriptions, const struct session *session,
                          const struct event *event);

/* Ends every subscription to a session that is about to be removed. */
void subscriptions_end_all(struct subscriptions *subscriptions, const struct session *session,
                           const struct peer *by);

/* Ends those of one user, who may no longer see it. */
void subscriptions_revoke(struct subscriptions *subscriptions, const struct session *session,
                          uint32_t user, const struct peer *by);

/* For a lagging peer who has read everything. `session` is NULL if it follows them all. */
void subscriptions_catch_up(struct peer *peer, const struct session *session);

void subscriptions_end_turn(struct subscriptions *subscriptions, bool committed);
