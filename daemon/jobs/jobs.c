#include "jobs/jobs.h"

#include <stdlib.h>
#include <string.h>

#include "assignment/result.h"
#include "base/memory.h"
#include "base/text.h"
#include "host/clock.h"
#include "host/log.h"
#include "jobs/fix_searches.h"
#include "jobs/job_input.h"
#include "jobs/job_result.h"
#include "jobs/queue.h"
#include "store/upload_rows.h"
#include "wire/value.h"

enum {
    MOST_ATTEMPTS = 2,
    RETRY_MS = 1000,
    BASE_SECONDS = 900,
    MISSING_MS = 30000,  /* how long we wait for a runner that cannot be started */
    LONG_RUN_MS = 30000, /* doubled each time that a job is put back, so that it ends some day */
};

struct worker {
    struct jobs *jobs;
    struct queued_job job; /* its id is 0 when free */
    uint64_t started;
    int64_t holder;
    json_t *request;
    struct job_input input; /* until the runner starts */
    struct child *child;
    int attempts;
    enum fate { FATE_RUN, FATE_DROP, FATE_PUT_BACK } fate;
    char *failure;            /* why there will be no result; the next turn makes that one */
    struct buffer output;     /* what the runner printed, until a turn reads it */
    struct job_result result; /* kept until it is committed */
    bool written;
};

struct jobs {
    const struct executor *executor;
    struct store *store;
    const struct config *config;
    bool *woken;
    struct fix_searches *searches;
    struct queue queue;
    bool queue_is_current;
    uint64_t turn_ends;
    bool start_put_off;
    bool has_leftovers; /* results or releases for which this turn had no time */
    int64_t *gone;      /* the holders of connections whose things are yet to be dropped */
    size_t gone_count;
    size_t gone_written;    /* how many of them this turn's commit will settle */
    uint64_t resume_at;     /* after a failed commit or a shortage, we let some time pass */
    uint64_t missing_until; /* when we stop waiting for a missing runner; 0 if it is there */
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
    jobs->executor = executor;
    jobs->store = store;
    jobs->config = config;
    jobs->woken = woken;
    jobs->searches = fix_searches_new(executor, store, config, woken);
    queue_init(&jobs->queue);
    job_rows_each_holder(store, add_gone, jobs);
    return jobs;
}

static void clear(struct worker *worker)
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
    if (worker->fate == FATE_PUT_BACK)
        queue_push(&worker->jobs->queue, worker->job);
    clear(worker);
}

static void stop(struct worker *worker, enum fate fate)
{
    worker->fate = fate;
    if (worker->child)
        worker->jobs->executor->cancel_child(worker->child);
    else
        end_stopped(worker);
}

void jobs_close(struct jobs *jobs)
{
    for (size_t i = 0; i < jobs->config->workers; i++)
        stop(&jobs->workers[i], FATE_DROP);
    fix_searches_close(jobs->searches);
}

void jobs_free(struct jobs *jobs)
{
    fix_searches_free(jobs->searches);
    queue_clear(&jobs->queue);
    free(jobs->gone);
    free(jobs);
}

int64_t jobs_add(struct jobs *jobs, const struct job_row *row)
{
    int64_t id = job_rows_insert(jobs->store, row);
    queue_push(&jobs->queue, (struct queued_job){.id = id, .user = row->owner});
    return id;
}

void jobs_release(struct jobs *jobs, int64_t holder)
{
    add_gone(jobs, holder);
    fix_searches_release(jobs->searches, holder);
    for (size_t i = 0; i < jobs->config->workers; i++)
        if (jobs->workers[i].holder == holder)
            stop(&jobs->workers[i], FATE_DROP);
    *jobs->woken = true;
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

static void finish_unjudged(struct store *store, struct worker *worker, const char *message)
{
    json_auto_t *result = result_of_failure(worker->request, message);
    struct error error;
    if (!finish(worker, result, &error))
        store_fail_damaged(store, error.message); /* the stored request is at fault */
}

static void fail(struct worker *worker, const char *cause)
{
    worker->failure = memory_printf("the judge failed, through no fault of the program: %s", cause);
    *worker->jobs->woken = true;
}

static void pause_work(struct jobs *jobs)
{
    jobs->resume_at = clock_steady_ms() + RETRY_MS;
}

static bool is_paused(const struct jobs *jobs)
{
    return clock_steady_ms() < jobs->resume_at || store_is_damaged(jobs->store);
}

/* A job is not to blame for a runner that never started, so it loses none of its attempts. */
static void note_no_start(struct worker *worker, const char *cause, bool will_pass)
{
    struct jobs *jobs = worker->jobs;
    worker->attempts--;
    if (!will_pass && !jobs->missing_until)
        jobs->missing_until = clock_steady_ms() + MISSING_MS;
    if (will_pass || clock_steady_ms() < jobs->missing_until)
        pause_work(jobs);
    else
        fail(worker, cause);
}

/* `failure` is NULL if the runner exited well. */
static void note_no_result(struct worker *worker, const struct error *failure)
{
    if (worker->fate != FATE_RUN) {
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

static void read_output(struct worker *worker)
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
    *worker->jobs->woken = true;
    if (output || !error_is(failure, CHILD_MISSING))
        worker->jobs->missing_until = 0;
    if (output && output->length > 0 && worker->fate != FATE_DROP)
        buffer_append(&worker->output, output->data, output->length);
    else
        note_no_result(worker, output ? NULL : failure);
}

static bool has_gone(const struct jobs *jobs, int64_t holder)
{
    for (size_t i = 0; i < jobs->gone_count; i++)
        if (jobs->gone[i] == holder)
            return true;
    return false;
}

/* False if the job has been cancelled, or cannot be read. */
static bool load_job(struct jobs *jobs, struct worker *worker)
{
    struct job_row job;
    if (!job_rows_find_queued(jobs->store, worker->job.id, &job))
        return false;
    json_decref(worker->request);
    worker->request = job.request;
    worker->holder = job.holder;
    job_input_init(&worker->input, jobs->store, &job, jobs->config);
    return !has_gone(jobs, job.holder);
}

static void start_runner(struct jobs *jobs, struct worker *worker)
{
    uint64_t seconds = BASE_SECONDS + 3 * (uint64_t)value_integer(worker->request, "seconds");
    struct child_spec spec = {.input = worker->input.bytes,
                              .deadline_ms = 1000 * seconds,
                              .on_ended = on_runner_ended,
                              .context = worker};
    worker->input = (struct job_input){0};
    worker->attempts++;
    struct error error;
    worker->child = jobs->executor->start_child(jobs->executor->context, spec, &error);
    if (!worker->child) {
        log_line("job %lld: %s", (long long)worker->job.id, error.message);
        note_no_start(worker, error.message, false);
    }
}

static bool has_ended(const struct worker *worker)
{
    return worker->output.length > 0 || worker->result.text || worker->failure;
}

static bool needs_runner(const struct worker *worker)
{
    return worker->job.id && !worker->child && !has_ended(worker);
}

static void prepare_runner(struct jobs *jobs, struct worker *worker)
{
    bool loaded = worker->input.bytes.data || load_job(jobs, worker);
    bool whole = loaded && job_input_fill(&worker->input, jobs->store);
    if (!loaded || store_has_failed(jobs->store))
        clear(worker);
    else if (whole)
        start_runner(jobs, worker);
}

/* The index of the worker that has a job, or of a free one for 0; else the number of workers. */
static size_t find_worker(const struct jobs *jobs, int64_t job)
{
    size_t i = 0;
    while (i < jobs->config->workers && jobs->workers[i].job.id != job)
        i++;
    return i;
}

static size_t workers_of(const void *context, uint32_t user)
{
    const struct jobs *jobs = context;
    size_t count = 0;
    for (size_t i = 0; i < jobs->config->workers; i++)
        count += jobs->workers[i].job.id && jobs->workers[i].job.user == user;
    return count;
}

int64_t jobs_seconds_running(const struct jobs *jobs, int64_t id)
{
    size_t i = find_worker(jobs, id);
    if (i == jobs->config->workers)
        return -1;
    return (int64_t)((clock_steady_ms() - jobs->workers[i].started) / 1000);
}

bool jobs_cancel(struct jobs *jobs, int64_t id, const char *by)
{
    struct job_row job;
    if (!job_rows_find_queued(jobs->store, id, &job))
        return false;
    char message[512];
    struct worker ended = {.request = job.request};
    finish_unjudged(
        jobs->store, &ended,
        text_format(message, sizeof message, "%s (staff) cancelled the judging%s", by,
                    job.holder ? "" : "; this costs no attempt, and staff can rejudge it"));
    job_rows_finish(jobs->store, id, &ended.result);
    clear(&ended);
    /* Put back, since it must run after all if this turn is not committed. */
    size_t i = find_worker(jobs, id);
    if (i < jobs->config->workers && jobs->workers[i].fate == FATE_RUN)
        stop(&jobs->workers[i], FATE_PUT_BACK);
    return *jobs->woken = true;
}

static void requeue(void *context, int64_t job, uint32_t owner)
{
    struct jobs *jobs = context;
    if (find_worker(jobs, job) == jobs->config->workers)
        queue_push(&jobs->queue, (struct queued_job){.id = job, .user = owner});
}

static void reload_queue(struct jobs *jobs)
{
    queue_clear(&jobs->queue);
    job_rows_each_queued(jobs->store, requeue, jobs);
    jobs->queue_is_current = true;
}

static bool has_run_long(const struct worker *worker)
{
    uint64_t allowed = (uint64_t)LONG_RUN_MS
                       << (worker->job.put_back < 20 ? worker->job.put_back : 20);
    return worker->holder && clock_steady_ms() - worker->started >= allowed;
}

/* Whose job should make way for a user without a worker. NULL if none, or one is about to end. */
static struct worker *choose_to_stop(struct jobs *jobs)
{
    struct worker *chosen = NULL;
    size_t most = 0;
    for (size_t i = 0; i < jobs->config->workers; i++) {
        struct worker *worker = &jobs->workers[i];
        if (worker->fate != FATE_RUN || has_ended(worker))
            return NULL;
        size_t held = workers_of(jobs, worker->job.user);
        if ((held > 1 || has_run_long(worker)) &&
            (!chosen || held > most || (held == most && worker->started >= chosen->started))) {
            chosen = worker;
            most = held;
        }
    }
    return chosen;
}

static void make_way(struct jobs *jobs, struct queued_job waiting)
{
    struct worker *worker = workers_of(jobs, waiting.user) == 0 ? choose_to_stop(jobs) : NULL;
    struct job_status status;
    if (!worker)
        return;
    if (job_rows_find(jobs->store, waiting.id, &status) && !status.done) {
        log_line("job %lld makes way for job %lld", (long long)worker->job.id,
                 (long long)waiting.id);
        stop(worker, FATE_PUT_BACK);
    } else {
        queue_pop(&jobs->queue, waiting.user);
    }
    *jobs->woken = true;
}

/* The worker that needs a runner next, which may have just been given its job; or NULL. */
static struct worker *give_work(struct jobs *jobs)
{
    struct queued_job next;
    size_t i = find_worker(jobs, 0);
    if (queue_peek(&jobs->queue, workers_of, jobs, &next)) {
        if (i == jobs->config->workers) {
            make_way(jobs, next);
        } else {
            queue_pop(&jobs->queue, next.user);
            jobs->workers[i] =
                (struct worker){.jobs = jobs, .job = next, .started = clock_steady_ms()};
        }
    }
    /* The smallest first, so that a large upload does not hold up the others. */
    struct worker *chosen = NULL;
    for (struct worker *worker = jobs->workers; worker < jobs->workers + jobs->config->workers;
         worker++)
        if (needs_runner(worker) &&
            (!chosen || worker->input.bytes.length < chosen->input.bytes.length))
            chosen = worker;
    return chosen;
}

static void write_releases(struct jobs *jobs, uint64_t until)
{
    while (jobs->gone_written < jobs->gone_count && clock_steady_ms() < until) {
        int64_t holder = jobs->gone[jobs->gone_written];
        if (!job_rows_release_some(jobs->store, holder) &&
            !upload_rows_release_one(jobs->store, holder))
            jobs->gone_written++;
    }
    jobs->has_leftovers |= jobs->gone_written < jobs->gone_count;
}

static void write_result(struct jobs *jobs, struct worker *worker)
{
    if (worker->failure && !worker->result.text)
        finish_unjudged(jobs->store, worker, worker->failure);
    worker->written = worker->result.text != NULL;
    if (worker->written && job_rows_finish(jobs->store, worker->job.id, &worker->result))
        fix_searches_add(jobs->searches, worker->job);
}

void jobs_begin_turn(struct jobs *jobs, uint64_t until)
{
    if (is_paused(jobs))
        return;
    jobs->turn_ends = until;
    jobs->has_leftovers = false;
    for (size_t i = 0; i < jobs->config->workers; i++) {
        struct worker *worker = &jobs->workers[i];
        if (worker->output.length > 0 && clock_steady_ms() < until)
            read_output(worker);
        if (has_ended(worker) && clock_steady_ms() < until)
            write_result(jobs, worker);
        jobs->has_leftovers |= has_ended(worker) && !worker->written;
        *jobs->woken |= worker->written;
    }
    write_releases(jobs, until);
    fix_searches_begin_turn(jobs->searches, until);
}

static size_t count_spare_workers(const struct jobs *jobs)
{
    size_t spare = 0;
    for (size_t i = 0; i < jobs->config->workers; i++)
        spare += !jobs->workers[i].job.id;
    return TAILQ_EMPTY(&jobs->queue) ? spare : 0;
}

void jobs_end_turn(struct jobs *jobs, bool committed)
{
    for (size_t i = 0; i < jobs->config->workers; i++) {
        if (committed && jobs->workers[i].written)
            clear(&jobs->workers[i]);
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
        pause_work(jobs);
    }
    if (is_paused(jobs))
        return;
    if (!jobs->queue_is_current)
        reload_queue(jobs);
    /* A fork takes a millisecond or more: one in a turn, and it can wait for the next. */
    struct worker *worker = give_work(jobs);
    jobs->start_put_off = worker && !jobs->start_put_off && clock_steady_ms() >= jobs->turn_ends;
    if (worker && !jobs->start_put_off)
        prepare_runner(jobs, worker);
    fix_searches_give_way(jobs->searches, count_spare_workers(jobs));
    if (!worker)
        fix_searches_start(jobs->searches, count_spare_workers(jobs));
    *jobs->woken |= worker || jobs->has_leftovers || store_has_failed(jobs->store);
}

bool jobs_are_idle(const struct jobs *jobs)
{
    if (store_is_damaged(jobs->store))
        return true;
    for (size_t i = 0; i < jobs->config->workers; i++)
        if (jobs->workers[i].job.id)
            return false;
    return TAILQ_EMPTY(&jobs->queue) && fix_searches_are_idle(jobs->searches);
}
