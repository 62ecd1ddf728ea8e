#include "jobs/jobs.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "host/clock.h"
#include "jobs/fix_searches.h"
#include "jobs/schedule.h"
#include "store/upload_rows.h"

struct jobs {
    struct worker_pool pool;
    struct fix_searches *searches;
    bool queue_is_current;
    uint64_t turn_ends;
    bool start_put_off;
    bool has_leftovers; /* results or releases for which this turn had no time */
    int64_t *gone;      /* the holders of connections whose things are yet to be dropped */
    size_t gone_count;
    size_t gone_written; /* how many of them this turn's commit will settle */
    struct worker workers[];
};

static void add_gone(void *context, int64_t holder)
{
    struct jobs *jobs = context;
    jobs->gone = memory_resize(jobs->gone, jobs->gone_count + 1, sizeof *jobs->gone);
    jobs->gone[jobs->gone_count++] = holder;
}

struct jobs *jobs_new(const struct executor *executor, struct store *store,
                      const struct config *config, bool *woken)
{
    struct jobs *jobs = memory_new(1, sizeof *jobs + config->workers * sizeof(struct worker));
    jobs->pool = (struct worker_pool){.executor = executor,
                                      .store = store,
                                      .config = config,
                                      .woken = woken,
                                      .workers = jobs->workers};
    jobs->searches = fix_searches_new(executor, store, config, woken);
    queue_init(&jobs->pool.queue);
    job_rows_each_holder(store, add_gone, jobs);
    return jobs;
}

void jobs_close(struct jobs *jobs)
{
    for (size_t i = 0; i < jobs->pool.config->workers; i++)
        worker_stop(&jobs->workers[i], STOPPING_TO_DROP);
    fix_searches_close(jobs->searches);
}

void jobs_free(struct jobs *jobs)
{
    fix_searches_free(jobs->searches);
    queue_clear(&jobs->pool.queue);
    free(jobs->gone);
    free(jobs);
}

int64_t jobs_add(struct jobs *jobs, const struct job_row *row)
{
    int64_t id = job_rows_insert(jobs->pool.store, row);
    queue_push(&jobs->pool.queue, (struct queued_job){.id = id, .user = row->owner});
    return id;
}

void jobs_release(struct jobs *jobs, int64_t holder)
{
    add_gone(jobs, holder);
    fix_searches_release(jobs->searches, holder);
    for (size_t i = 0; i < jobs->pool.config->workers; i++)
        if (jobs->workers[i].holder == holder)
            worker_stop(&jobs->workers[i], STOPPING_TO_DROP);
    *jobs->pool.woken = true;
}

static bool has_gone(const struct jobs *jobs, int64_t holder)
{
    for (size_t i = 0; i < jobs->gone_count; i++)
        if (jobs->gone[i] == holder)
            return true;
    return false;
}

static void prepare_runner(struct jobs *jobs, struct worker *worker)
{
    bool loaded =
        worker->input.bytes.data || (worker_load_job(worker) && !has_gone(jobs, worker->holder));
    bool whole = loaded && job_input_fill(&worker->input, jobs->pool.store);
    if (!loaded || store_has_failed(jobs->pool.store))
        worker_clear(worker);
    else if (whole)
        worker_start_runner(worker);
}

int64_t jobs_seconds_running(const struct jobs *jobs, int64_t id)
{
    size_t i = worker_pool_find(&jobs->pool, id);
    if (i == jobs->pool.config->workers)
        return -1;
    return (int64_t)((clock_steady_ms() - jobs->workers[i].started) / 1000);
}

bool jobs_cancel(struct jobs *jobs, int64_t id, const char *by)
{
    struct job_row job;
    if (!job_rows_find_queued(jobs->pool.store, id, &job))
        return false;
    char message[512];
    struct worker ended = {.request = job.request};
    worker_finish_unjudged(
        jobs->pool.store, &ended,
        text_format(message, sizeof message, "%s (staff) cancelled the judging%s", by,
                    job.holder ? "" : "; this costs no attempt, and staff can rejudge it"));
    job_rows_finish(jobs->pool.store, id, &ended.result);
    worker_clear(&ended);
    /* Put back, since it must run after all if this turn is not committed. */
    size_t i = worker_pool_find(&jobs->pool, id);
    if (i < jobs->pool.config->workers && jobs->workers[i].stopping == STOPPING_NO)
        worker_stop(&jobs->workers[i], STOPPING_TO_PUT_BACK);
    return *jobs->pool.woken = true;
}

static void requeue(void *context, int64_t job, uint32_t owner)
{
    struct jobs *jobs = context;
    if (worker_pool_find(&jobs->pool, job) == jobs->pool.config->workers)
        queue_push(&jobs->pool.queue, (struct queued_job){.id = job, .user = owner});
}

static void reload_queue(struct jobs *jobs)
{
    queue_clear(&jobs->pool.queue);
    job_rows_each_queued(jobs->pool.store, requeue, jobs);
    jobs->queue_is_current = true;
}

static void write_releases(struct jobs *jobs, uint64_t until)
{
    while (jobs->gone_written < jobs->gone_count && clock_steady_ms() < until) {
        int64_t holder = jobs->gone[jobs->gone_written];
        if (!job_rows_release_some(jobs->pool.store, holder) &&
            !upload_rows_release_one(jobs->pool.store, holder))
            jobs->gone_written++;
    }
    jobs->has_leftovers |= jobs->gone_written < jobs->gone_count;
}

static void write_result(struct jobs *jobs, struct worker *worker)
{
    if (worker->failure && !worker->result.text)
        worker_finish_unjudged(jobs->pool.store, worker, worker->failure);
    worker->written = worker->result.text != NULL;
    if (worker->written && job_rows_finish(jobs->pool.store, worker->job.id, &worker->result))
        fix_searches_add(jobs->searches, worker->job);
}

void jobs_begin_turn(struct jobs *jobs, uint64_t until)
{
    if (worker_pool_is_paused(&jobs->pool))
        return;
    jobs->turn_ends = until;
    jobs->has_leftovers = false;
    for (size_t i = 0; i < jobs->pool.config->workers; i++) {
        struct worker *worker = &jobs->workers[i];
        if (worker->output.length > 0 && clock_steady_ms() < until)
            worker_read_output(worker);
        if (worker_has_ended(worker) && clock_steady_ms() < until)
            write_result(jobs, worker);
        jobs->has_leftovers |= worker_has_ended(worker) && !worker->written;
        *jobs->pool.woken |= worker->written;
    }
    write_releases(jobs, until);
    fix_searches_begin_turn(jobs->searches, until);
}

void jobs_end_turn(struct jobs *jobs, bool committed)
{
    for (size_t i = 0; i < jobs->pool.config->workers; i++) {
        if (committed && jobs->workers[i].written)
            worker_clear(&jobs->workers[i]);
        jobs->workers[i].written = false;
    }
    if (committed && jobs->gone_written > 0) {
        jobs->gone_count -= jobs->gone_written;
        memmove(jobs->gone, jobs->gone + jobs->gone_written, jobs->gone_count * sizeof *jobs->gone);
    }
    jobs->gone_written = 0;
    fix_searches_end_turn(jobs->searches, committed);
    if (!committed) {
        jobs->queue_is_current = false;
        worker_pool_pause(&jobs->pool);
    }
    if (worker_pool_is_paused(&jobs->pool))
        return;
    if (!jobs->queue_is_current)
        reload_queue(jobs);
    /* A fork takes a millisecond or more: one in a turn, and it can wait for the next. */
    struct worker *worker = schedule_next_worker(&jobs->pool);
    jobs->start_put_off = worker && !jobs->start_put_off && clock_steady_ms() >= jobs->turn_ends;
    if (worker && !jobs->start_put_off)
        prepare_runner(jobs, worker);
    fix_searches_give_way(jobs->searches, schedule_count_spare_workers(&jobs->pool));
    if (!worker)
        fix_searches_start(jobs->searches, schedule_count_spare_workers(&jobs->pool));
    *jobs->pool.woken |= worker || jobs->has_leftovers || store_has_failed(jobs->pool.store);
}

bool jobs_are_idle(const struct jobs *jobs)
{
    if (store_is_damaged(jobs->pool.store))
        return true;
    for (size_t i = 0; i < jobs->pool.config->workers; i++)
        if (jobs->workers[i].job.id)
            return false;
    return TAILQ_EMPTY(&jobs->pool.queue) && fix_searches_are_idle(jobs->searches);
}
