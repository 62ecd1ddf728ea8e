#pragma once

#include <uv.h>

#include "store/store.h"

/* Carries commits to the disk on a worker thread, so that the loop never waits for it. */
struct syncer {
    struct store *store;
    uv_timer_t timer;
    uv_work_t work;
    bool working;
    bool urgent;
    uint64_t commits;                 /* how many there have been */
    uint64_t covering;                /* how many the running sync will cover */
    uint64_t synced;                  /* how many are on disk */
    int failure;                      /* the errno of the last sync, or 0 */
    void (*on_synced)(void *context); /* also after a failure */
    void *context;
};

void syncer_init(struct syncer *syncer, uv_loop_t *loop, struct store *store,
                 void (*on_synced)(void *context), void *context);

/* The loop must run again before the syncer goes away. */
void syncer_close(struct syncer *syncer);

/* Notes a commit. It reaches the disk within a second. */
void syncer_add_commit(struct syncer *syncer);

/* Someone waits for the commits so far: sync now. */
void syncer_hurry(struct syncer *syncer);

/* Whether the last sync was to cover that commit, and failed. */
bool syncer_has_failed(const struct syncer *syncer, uint64_t commit);
