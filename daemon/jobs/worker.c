#include "jobs/worker.h"

#include <stdlib.h>

#include "assignment/result.h"
#include "base/memory.h"
#include "base/text.h"
#include "host/clock.h"
#include "host/log.h"
#include "wire/value.h"

enum {
    MOST_ATTEMPTS = 2,
    RETRY_MS = 1000,
    BASE_SECONDS = 900,
    MISSING_MS = 30000, /* how long we wait for a runner that cannot be started */
};

void worker_clear(struct worker *worker)
{
    job_input_deinit(&worker->input);
    free(worker->failure);
    json_decref(worker->request);
    buffer_deinit(&worker->output);
    job_result_deinit(&worker->result);
    *worker = (struct worker){0};
}

static void end_stopped(struct worker *worker)
{
    worker->job.put_back++;
    if (worker->stopping == STOPPING_TO_PUT_BACK)
        queue_push(&worker->pool->queue, worker->job);
    worker_clear(worker);
}

void worker_stop(struct worker *worker, enum stopping stopping)
{
    worker->stopping = stopping;
    if (worker->child)
        worker->pool->executor->cancel_child(worker->child);
    else
        end_stopped(worker);
}

/* Each group gets its name and points from the request. False if the result is not whole. */
static bool finish(struct worker *worker, json_t *result, struct error *error)
{
    size_t i;
    json_t *group;
    json_array_foreach (json_object_get(result, "groups"), i, group)
        json_object_update_missing(group,
                                   json_array_get(json_object_get(worker->request, "groups"), i));
    return job_result_init(&worker->result, result, error);
}

void worker_finish_unjudged(struct store *store, struct worker *worker, const char *message)
{
    json_auto_t *result = result_of_failure(worker->request, message);
    struct error error;
    if (!finish(worker, result, &error))
        store_fail_damaged(store, error.message); /* the stored request is at fault */
}

static void fail(struct worker *worker, const char *cause)
{
    worker->failure = memory_printf("the judge failed, through no fault of the program: %s", cause);
    *worker->pool->woken = true;
}

void worker_pool_pause(struct worker_pool *pool)
{
    pool->resume_at = clock_steady_ms() + RETRY_MS;
}

bool worker_pool_is_paused(const struct worker_pool *pool)
{
    return clock_steady_ms() < pool->resume_at || store_is_damaged(pool->store);
}

/* A job is not to blame for a runner that never started, so it loses none of its attempts. */
static void note_no_start(struct worker *worker, const char *cause, bool will_pass)
{
    struct worker_pool *pool = worker->pool;
    worker->attempts--;
    if (!will_pass && !pool->missing_until)
        pool->missing_until = clock_steady_ms() + MISSING_MS;
    if (will_pass || clock_steady_ms() < pool->missing_until)
        worker_pool_pause(pool);
    else
        fail(worker, cause);
}

/* `failure` is NULL if the runner exited well. */
static void note_no_result(struct worker *worker, const struct error *failure)
{
    if (worker->stopping != STOPPING_NO) {
        end_stopped(worker);
        return;
    }
    char cause[300];
    text_format(cause, sizeof cause, "its runner %s",
                failure ? failure->message : "gave no result");
    log_line("job %lld, attempt %d: %s", (long long)worker->job.id, worker->attempts, cause);
    if (failure && (error_is(failure, CHILD_SHORTAGE) || error_is(failure, CHILD_MISSING)))
        note_no_start(worker, cause, error_is(failure, CHILD_SHORTAGE));
    else if (worker->attempts == MOST_ATTEMPTS)
        fail(worker, cause);
}

void worker_read_output(struct worker *worker)
{
    json_auto_t *result = job_result_read(&worker->output, worker->request);
    struct error flaw;
    buffer_deinit(&worker->output);
    if (result && !finish(worker, result, &flaw))
        log_line("job %lld: %s", (long long)worker->job.id, flaw.message);
    if (!worker->result.text)
        note_no_result(worker, NULL);
}

/* It runs between turns, and so must leave the store alone. */
static void on_runner_ended(void *context, const struct buffer *output, const struct error *failure)
{
    struct worker *worker = context;
    worker->child = NULL;
    *worker->pool->woken = true;
    if (output || !error_is(failure, CHILD_MISSING))
        worker->pool->missing_until = 0;
    if (output && output->length > 0 && worker->stopping != STOPPING_TO_DROP)
        buffer_append(&worker->output, output->data, output->length);
    else
        note_no_result(worker, output ? NULL : failure);
}

bool worker_load_job(struct worker *worker)
{
    struct worker_pool *pool = worker->pool;
    struct job_row job;
    if (!job_rows_find_queued(pool->store, worker->job.id, &job))
        return false;
    json_decref(worker->request);
    worker->request = job.request;
    worker->holder = job.holder;
    job_input_init(&worker->input, pool->store, &job, pool->config);
    return true;
}

void worker_start_runner(struct worker *worker)
{
    struct worker_pool *pool = worker->pool;
    uint64_t seconds = BASE_SECONDS + 3 * (uint64_t)value_integer(worker->request, "seconds");
    struct child_spec spec = {.input = worker->input.bytes,
                              .deadline_ms = 1000 * seconds,
                              .on_ended = on_runner_ended,
                              .context = worker};
    worker->input = (struct job_input){0};
    worker->attempts++;
    struct error error;
    worker->child = pool->executor->start_child(pool->executor->context, spec, &error);
    if (!worker->child) {
        log_line("job %lld: %s", (long long)worker->job.id, error.message);
        note_no_start(worker, error.message, false);
    }
}

bool worker_has_ended(const struct worker *worker)
{
    return worker->output.length > 0 || worker->result.text || worker->failure;
}

bool worker_needs_runner(const struct worker *worker)
{
    return worker->job.id && !worker->child && !worker_has_ended(worker);
}

size_t worker_pool_find(const struct worker_pool *pool, int64_t job)
{
    size_t i = 0;
    while (i < pool->config->workers && pool->workers[i].job.id != job)
        i++;
    return i;
}
