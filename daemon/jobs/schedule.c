#include "jobs/schedule.h"

#include "host/clock.h"
#include "host/log.h"

/* Doubled each time that a job is put back, so that it ends some day. */
enum { LONG_RUN_MS = 30000 };

static size_t workers_of(const void *context, uint32_t user)
{
    const struct worker_pool *pool = context;
    size_t count = 0;
    for (size_t i = 0; i < pool->config->workers; i++)
        count += pool->workers[i].job.id && pool->workers[i].job.user == user;
    return count;
}

static bool has_run_long(const struct worker *worker)
{
    uint64_t allowed = (uint64_t)LONG_RUN_MS
                       << (worker->job.put_back < 20 ? worker->job.put_back : 20);
    return worker->holder && clock_steady_ms() - worker->started >= allowed;
}

/* Whose job should make way for a user without a worker. NULL if none, or one is about to end. */
static struct worker *choose_to_stop(struct worker_pool *pool)
{
    struct worker *chosen = NULL;
    size_t most = 0;
    for (size_t i = 0; i < pool->config->workers; i++) {
        struct worker *worker = &pool->workers[i];
        if (worker->stopping != STOPPING_NO || worker_has_ended(worker))
            return NULL;
        size_t held = workers_of(pool, worker->job.user);
        if ((held > 1 || has_run_long(worker)) &&
            (!chosen || held > most || (held == most && worker->started >= chosen->started))) {
            chosen = worker;
            most = held;
        }
    }
    return chosen;
}

static void make_way(struct worker_pool *pool, struct queued_job waiting)
{
    struct worker *worker = workers_of(pool, waiting.user) == 0 ? choose_to_stop(pool) : NULL;
    struct job_status status;
    if (!worker)
        return;
    if (job_rows_find(pool->store, waiting.id, &status) && !status.done) {
        log_line("job %lld makes way for job %lld", (long long)worker->job.id,
                 (long long)waiting.id);
        worker_stop(worker, STOPPING_TO_PUT_BACK);
    } else {
        queue_pop(&pool->queue, waiting.user);
    }
    *pool->woken = true;
}

struct worker *schedule_next_worker(struct worker_pool *pool)
{
    struct queued_job next;
    size_t i = worker_pool_find(pool, 0);
    if (queue_peek(&pool->queue, workers_of, pool, &next)) {
        if (i == pool->config->workers) {
            make_way(pool, next);
        } else {
            queue_pop(&pool->queue, next.user);
            pool->workers[i] =
                (struct worker){.pool = pool, .job = next, .started = clock_steady_ms()};
        }
    }
    /* The smallest first, so that a large upload does not hold up the others. */
    struct worker *chosen = NULL;
    for (struct worker *worker = pool->workers; worker < pool->workers + pool->config->workers;
         worker++)
        if (worker_needs_runner(worker) &&
            (!chosen || worker->input.bytes.length < chosen->input.bytes.length))
            chosen = worker;
    return chosen;
}

size_t schedule_count_spare_workers(const struct worker_pool *pool)
{
    size_t spare = 0;
    for (size_t i = 0; i < pool->config->workers; i++)
        spare += !pool->workers[i].job.id;
    return TAILQ_EMPTY(&pool->queue) ? spare : 0;
}
