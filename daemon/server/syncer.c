#include "server/syncer.h"

#include <string.h>

#include "host/log.h"

enum { SYNC_DELAY_MS = 400 };

static void schedule(struct syncer *syncer);

static void run_sync(uv_work_t *work)
{
    struct syncer *syncer = work->data;
    syncer->failure = store_sync(syncer->store);
}

static void run_checkpoint(uv_work_t *work)
{
    struct syncer *syncer = work->data;
    store_checkpoint(syncer->store);
}

static void finish_checkpoint(uv_work_t *work, int status)
{
    (void)status;
    struct syncer *syncer = work->data;
    syncer->working = syncer->checkpointing = false;
    if (!uv_is_closing((uv_handle_t *)&syncer->timer))
        schedule(syncer);
}

static void start_checkpoint(struct syncer *syncer)
{
    syncer->working = syncer->checkpointing = true;
    uv_queue_work(syncer->timer.loop, &syncer->work, run_checkpoint, finish_checkpoint);
}

static void finish_sync(uv_work_t *work, int status)
{
    (void)status;
    struct syncer *syncer = work->data;
    syncer->working = false;
    if (uv_is_closing((uv_handle_t *)&syncer->timer))
        return;
    store_note_sync(syncer->store, syncer->failure);
    if (syncer->failure) {
        log_line("cannot sync the database: %s", strerror(syncer->failure));
        syncer->urgent = false;
    } else {
        syncer->synced = syncer->covering;
        if (store_checkpoint_is_due(syncer->store))
            start_checkpoint(syncer);
    }
    *syncer->woken = true;
    schedule(syncer);
}

static void start_sync(uv_timer_t *timer)
{
    struct syncer *syncer = timer->data;
    syncer->working = true;
    syncer->urgent = false;
    syncer->covering = syncer->commits;
    uv_queue_work(timer->loop, &syncer->work, run_sync, finish_sync);
}

static void schedule(struct syncer *syncer)
{
    if (syncer->working || syncer->synced == syncer->commits)
        return;
    if (syncer->urgent || !uv_is_active((uv_handle_t *)&syncer->timer))
        uv_timer_start(&syncer->timer, start_sync, syncer->urgent ? 0 : SYNC_DELAY_MS, 0);
}

void syncer_init(struct syncer *syncer, uv_loop_t *loop, struct store *store, bool *woken)
{
    *syncer = (struct syncer){.store = store};
    syncer->woken = woken;
    uv_timer_init(loop, &syncer->timer);
    syncer->timer.data = syncer->work.data = syncer;
}

void syncer_close(struct syncer *syncer)
{
    uv_close((uv_handle_t *)&syncer->timer, NULL);
}

void syncer_note_commits(struct syncer *syncer, uint64_t commits)
{
    if (commits == syncer->commits)
        return;
    syncer->commits = commits;
    syncer->urgent |= store_checkpoint_is_due(syncer->store);
    schedule(syncer);
}

void syncer_hurry(struct syncer *syncer)
{
    syncer->urgent = true;
    schedule(syncer);
}

bool syncer_holds_store(const struct syncer *syncer)
{
    /* Changes that come faster than the disk takes them must not make the log grow without end. */
    return syncer->checkpointing || (syncer->working && store_checkpoint_is_overdue(syncer->store));
}

bool syncer_has_failed(const struct syncer *syncer, uint64_t commit)
{
    return !syncer->working && syncer->failure && syncer->covering >= commit;
}
