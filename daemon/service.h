#pragma once

#include <uv.h>

#include "config.h"
#include "peer.h"
#include "searches.h"
#include "sessions.h"
#include "syncer.h"

/* Everything that methods work on. It knows nothing of sockets. */
struct service {
    const struct config *config;
    uv_loop_t *loop;
    struct store *store;
    struct syncer syncer;
    struct accounts accounts;
    struct sessions *sessions;
    struct searches *searches;
    bool stopping; /* the server ends after this turn */
    bool woken;    /* something finished that a parked request may be waiting for */
    bool store_failing;
};

struct service *service_new(const struct config *config, uv_loop_t *loop, struct error *error);

/* Runs the loop until its own work has ended. */
void service_free(struct service *service);

/*
 * Ends a turn by storing all its changes at once. On failure none of them happened, in memory or
 * on disk, and none of the turn's replies may be sent.
 */
bool service_commit(struct service *service, struct error *error);

/* An account with its stored counts up to date. */
struct account *service_count(struct service *service, struct account *account);
