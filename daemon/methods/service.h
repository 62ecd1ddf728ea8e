#pragma once

#include "host/config.h"
#include "jobs/jobs.h"
#include "sessions/peer.h"
#include "sessions/search_cache.h"
#include "sessions/session_cache.h"
#include "sessions/subscriptions.h"
#include "store/snapshot.h"

/* Everything that methods work on. It knows nothing of sockets, threads or the loop. */
struct service {
    const struct config *config;
    const struct executor *executor;
    struct store *store;
    struct users *users;
    struct accounts accounts;
    struct session_cache *sessions;
    struct subscriptions subscriptions;
    struct search_cache *searches;
    struct jobs *jobs;
    struct snapshot *snapshot; /* for the backup that `snapshot_reader` is taking; or NULL */
    const struct peer *snapshot_reader;
    int64_t last_holder;
    uint64_t turn_ends; /* by clock_steady_ms() */
    uint64_t commits;   /* how many turns have changed the store */
    bool stopping;      /* the server ends after this turn */
    bool woken;         /* something finished that a deferred request may be waiting for */
    bool sweeping;      /* dropped moves may be left to delete */
    bool store_failing; /* the last commit that had changes failed */
    int64_t failing_since, last_failure_time;
    struct error last_failure;
    bool damage_logged;
};

struct service *service_new(const struct config *config, const struct executor *executor,
                            struct error *error);

/* Stops the runners. Free it once the executor has finished all its work. Both take NULL. */
void service_close(struct service *service);
void service_free(struct service *service);

void service_begin_turn(struct service *service);

/* Whether this turn has had its time, so that what can wait for the next one should. */
bool service_is_out_of_time(const struct service *service);

/*
 * Ends a turn by storing all its changes at once. On failure none of them happened, in memory or
 * on disk, and none of the turn's replies may be sent.
 */
bool service_commit(struct service *service, struct error *error);

/*
 * Whether jobs can still end, for a request that has waited for one from the time `since`. If the
 * store is damaged, or has gone on failing for some seconds of that wait, `error` says why.
 */
bool service_check_jobs_can_end(const struct service *service, int64_t since, struct error *error);

/* The number that marks a peer's uploads and practice jobs. */
int64_t service_holder(struct service *service, struct peer *peer);

/* The peer has read all its output: if it missed events, it is told how things stand. */
void service_catch_up(struct service *service, struct peer *peer);

/* Drops the snapshot, if it is this peer's. */
void service_end_backup(struct service *service, const struct peer *peer);

/* The peer has gone. */
void service_release(struct service *service, struct peer *peer);

/* An account with its stored counts up to date. */
struct account *service_count_usage(struct service *service, struct account *account);
