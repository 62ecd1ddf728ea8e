#pragma once

#include "rpc/rpc.h"

/*
 * Keeps a watch on one session, or on all, across restarts of the daemon. Besides the daemon's
 * events it gives a `status` for each session that it follows: at first, and after every gap. With
 * all sessions, a `lagged` comes before those that follow a gap.
 */
struct subscription {
    struct rpc *rpc;
    json_t *params; /* for session.watch */
    json_t *queue;  /* our own events, which go before the daemon's */
    bool failed;    /* for good; the connection's error says why */
    bool online;
    uint64_t lost_ms, retry_ms;
    int events_in_a_row; /* given since the last NULL */
    bool interrupted;
};

/* With all sessions, those that have not changed for so long are left out until they do. */
enum { SUBSCRIPTION_RECENT_SECONDS = 3600 };

/* Takes over `params`. Deinit whether or not it succeeds. */
bool subscription_init(struct subscription *subscription, struct rpc *rpc, json_t *params);
void subscription_deinit(struct subscription *subscription);

/*
 * A new reference, or NULL if there is none yet. In a flood it is NULL now and then too, so that
 * the caller can draw and read keys, but never amid the `status` events that fill a gap.
 */
json_t *subscription_next(struct subscription *subscription);

/* After subscription_next() gives NULL, poll this descriptor (maybe -1) for at most this long. */
int subscription_descriptor(const struct subscription *subscription);
int subscription_timeout_ms(const struct subscription *subscription);

enum { SUBSCRIPTION_OUTAGE_SIZE = 512 };

/* A sentence on why the daemon is away, or NULL if it is not. */
const char *subscription_outage(const struct subscription *subscription,
                                char text[SUBSCRIPTION_OUTAGE_SIZE]);

/* As rpc_call(). If the connection breaks, it is no longer `online`. */
json_t *subscription_call(struct subscription *subscription, const char *method, json_t *params);

/* A new event, by nobody, that only says how a session stands. */
json_t *subscription_make_event(const char *name, json_t *report);

/* True if the session can be followed no further. */
bool subscription_is_last_event(const json_t *event);
