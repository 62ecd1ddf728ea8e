#pragma once

#include <uv.h>

#include "store/store.h"

/* Syncs and checkpoints on another thread, so that the loop never waits for the disk. */
struct syncer {
    struct store *store;
    uv_timer_t timer;
    uv_work_t work;
    bool working;
    bool checkpointing; /* the work is that, and not a sync */
    bool urgent;
    uint64_t commits;  /* how many there have been */
    uint64_t covering; /* how many the running sync will cover */
    uint64_t synced;   /* how many are on disk */
    int failure;       /* the errno of the last sync, or 0 */
    bool *woken;
};

/* `woken` is set after each sync, even one that fails. */
void syncer_init(struct syncer *syncer, uv_loop_t *loop, struct store *store, bool *woken);

/* The loop must run again before the syncer goes away. */
void syncer_close(struct syncer *syncer);

/* Takes the number of commits so far. New ones reach the disk within a second. */
void syncer_note_commits(struct syncer *syncer, uint64_t commits);

/* Someone waits for the commits so far: sync now. */
void syncer_hurry(struct syncer *syncer);

/* While this holds, the loop may read requests but must not use the store. It is woken after. */
bool syncer_holds_store(const struct syncer *syncer);

/* Whether the last sync was to cover that commit, and failed. */
bool syncer_has_failed(const struct syncer *syncer, uint64_t commit);
