#pragma once

#include "host/executor.h"
#include "jobs/job_input.h"
#include "jobs/job_result.h"
#include "jobs/queue.h"

/* Holds one job: starts its runner, starts another if that fails, and keeps the result. */
struct worker {
    struct worker_pool *pool;
    struct queued_job job; /* its id is 0 when free */
    uint64_t started;
    int64_t holder;
    json_t *request;
    struct job_input input; /* until the runner starts */
    struct child *child;
    int attempts;
    enum stopping { STOPPING_NO, STOPPING_TO_DROP, STOPPING_TO_PUT_BACK } stopping;
    char *failure;            /* why there will be no result; the next turn makes that one */
    struct buffer output;     /* what the runner printed, until a turn reads it */
    struct job_result result; /* kept until it is committed */
    bool written;
};

/* The workers, and what they share. */
struct worker_pool {
    const struct executor *executor;
    struct store *store;
    const struct config *config;
    bool *woken;
    struct worker *workers; /* as many as `config` says */
    struct queue queue;
    uint64_t resume_at;     /* after a failed commit or a shortage, we let some time pass */
    uint64_t missing_until; /* when we stop waiting for a missing runner; 0 if it is there */
};

/* The index of the worker that has a job, or of a free one for 0; else the number of workers. */
size_t worker_pool_find(const struct worker_pool *pool, int64_t job);

void worker_pool_pause(struct worker_pool *pool);
bool worker_pool_is_paused(const struct worker_pool *pool);

/* Leaves it free for another job. It must have no runner. */
void worker_clear(struct worker *worker);

/* The job is dropped or put back once its runner has ended. */
void worker_stop(struct worker *worker, enum stopping stopping);

/* Reads its request, and begins `input`. False if the job has been cancelled, or cannot be read. */
bool worker_load_job(struct worker *worker);

/* `input` must be whole. */
void worker_start_runner(struct worker *worker);

/* Turns `output` into `result`, or counts a failed attempt. */
void worker_read_output(struct worker *worker);

/* Makes `result` an error of the judge. Of the worker, only `request` need be set. */
void worker_finish_unjudged(struct store *store, struct worker *worker, const char *message);

bool worker_has_ended(const struct worker *worker);
bool worker_needs_runner(const struct worker *worker);
