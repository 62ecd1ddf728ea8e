#include "jobs/jobs.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>

#include "assignment/result.h"
#include "base/memory.h"
#include "base/text.h"
#include "host/clock.h"
#include "host/log.h"
#include "jobs/queue.h"
#include "store/judgement_rows.h"
#include "store/upload_rows.h"
#include "wire/value.h"

enum { MOST_ATTEMPTS = 2, RETRY_MS = 1000, BASE_SECONDS = 900 };

struct worker {
    struct jobs *jobs;
    int64_t job; /* 0 when free */
    int64_t holder;
    json_t *request;
    struct child *child;
    int attempts;
    bool cancelled;
    json_t *result; /* kept until it is committed */
    json_t *summary;
    bool written;
};

struct jobs {
    const struct executor *executor;
    struct store *store;
    const struct config *config;
    bool *woken;
    struct queue queue;
    bool queue_is_current;
    int64_t *gone; /* the holders of connections whose things are yet to be dropped */
    size_t gone_count;
    size_t gone_written; /* how many of them this turn's commit will settle */
    uint64_t resume_at;  /* after a failed commit or a shortage, we let some time pass */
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
    queue_init(&jobs->queue);
    job_rows_each_holder(store, add_gone, jobs);
    return jobs;
}

static void clear(struct worker *worker)
{
    json_decref(worker->request);
    json_decref(worker->result);
    json_decref(worker->summary);
    *worker = (struct worker){0};
}

static void cancel(struct worker *worker)
{
    worker->cancelled = true;
    if (worker->child)
        worker->jobs->executor->cancel_child(worker->child);
    else
        clear(worker);
}

void jobs_close(struct jobs *jobs)
{
    for (size_t i = 0; i < jobs->config->workers; i++)
        cancel(&jobs->workers[i]);
}

void jobs_free(struct jobs *jobs)
{
    queue_clear(&jobs->queue);
    free(jobs->gone);
    free(jobs);
}

int64_t jobs_add(struct jobs *jobs, const struct job_row *row)
{
    int64_t id = job_rows_insert(jobs->store, row);
    queue_push(&jobs->queue, row->owner, id);
    return id;
}

void jobs_release(struct jobs *jobs, int64_t holder)
{
    add_gone(jobs, holder);
    for (size_t i = 0; i < jobs->config->workers; i++)
        if (jobs->workers[i].holder == holder)
            cancel(&jobs->workers[i]);
    *jobs->woken = true;
}

/* NULL unless it answers the request. */
static json_t *read_result(const struct buffer *output, const json_t *request)
{
    json_auto_t *result = value_decode(output->data, output->length);
    json_t *asked = json_object_get(request, "groups"), *groups = json_object_get(result, "groups");
    char *text = json_is_object(result) ? json_dumps(result, 0) : NULL;
    bool sound = text && json_array_size(groups) == json_array_size(asked);
    free(text);
    return sound ? json_incref(result) : NULL;
}

/* Each group gets its name and points from the request. False if the result is not whole. */
static bool finish(struct worker *worker, json_t *result, struct error *error)
{
    size_t i;
    json_t *group;
    json_array_foreach (json_object_get(result, "groups"), i, group)
        json_object_update_missing(group,
                                   json_array_get(json_object_get(worker->request, "groups"), i));
    worker->summary = result_summarize(result, error);
    worker->result = worker->summary ? json_incref(result) : NULL;
    return worker->result != NULL;
}

static void fail(struct worker *worker, const char *cause)
{
    char message[512];
    text_format(message, sizeof message, "the judge failed, through no fault of the program: %s",
                cause);
    json_auto_t *result = result_of_failure(worker->request, message);
    struct error error;
    if (!finish(worker, result, &error))
        store_fail_damaged(worker->jobs->store, error.message); /* the stored request is at fault */
}

static void pause_work(struct jobs *jobs)
{
    jobs->resume_at = clock_steady_ms() + RETRY_MS;
}

static bool is_paused(const struct jobs *jobs)
{
    return clock_steady_ms() < jobs->resume_at || store_is_damaged(jobs->store);
}

static void on_runner_ended(void *context, const struct buffer *output, const struct error *failure)
{
    struct worker *worker = context;
    worker->child = NULL;
    *worker->jobs->woken = true;
    if (worker->cancelled) {
        clear(worker);
        return;
    }
    json_auto_t *result = output ? read_result(output, worker->request) : NULL;
    struct error flaw;
    if (result && finish(worker, result, &flaw))
        return;
    if (result)
        log_line("job %lld: %s", (long long)worker->job, flaw.message);
    char cause[300];
    text_format(cause, sizeof cause, "its runner %s", output ? "gave no result" : failure->message);
    log_line("job %lld, attempt %d: %s", (long long)worker->job, worker->attempts, cause);
    if (!output && error_is(failure, CHILD_SHORTAGE)) {
        worker->attempts--;
        pause_work(worker->jobs);
    } else if (worker->attempts == MOST_ATTEMPTS) {
        fail(worker, cause);
    }
}

static json_t *encode_upload(struct store *store, int64_t id)
{
    struct upload upload;
    upload_rows_read(store, id, &upload);
    json_t *encoded = json_array();
    for (size_t i = 0; i < upload.count; i++) {
        const struct upload_file *file = &upload.files[i];
        json_array_append_new(encoded, json_pack("{ss sb so}", "name", file->name, "executable",
                                                 file->executable, "data",
                                                 value_bytes(file->data.data, file->data.length)));
    }
    upload_rows_deinit(&upload);
    return encoded;
}

static void pack_input(const struct jobs *jobs, const struct job_row *job, struct buffer *input)
{
    json_auto_t *request = json_copy(job->request);
    json_object_update_new(request,
                           json_pack("{so so ss?}", "files", encode_upload(jobs->store, job->files),
                                     "with", encode_upload(jobs->store, job->with_files), "recipes",
                                     jobs->config->recipes_path));
    uint32_t length = 0;
    buffer_append(input, &length, sizeof length);
    value_write(input, request);
    length = htonl((uint32_t)(input->length - sizeof length));
    memcpy(input->data, &length, sizeof length);
}

/* False if the job has been cancelled, or cannot be read. */
static bool load_job(struct jobs *jobs, struct worker *worker, struct buffer *input)
{
    struct job_row job;
    if (!job_rows_find_queued(jobs->store, worker->job, &job))
        return false;
    json_decref(worker->request);
    worker->request = job.request;
    worker->holder = job.holder;
    pack_input(jobs, &job, input);
    return !store_has_failed(jobs->store);
}

static void start_runner(struct jobs *jobs, struct worker *worker)
{
    struct child_spec spec = {.on_ended = on_runner_ended, .context = worker};
    if (!load_job(jobs, worker, &spec.input)) {
        buffer_deinit(&spec.input);
        clear(worker);
        return;
    }
    worker->attempts++;
    uint64_t seconds = BASE_SECONDS + 3 * (uint64_t)value_integer(worker->request, "seconds");
    spec.deadline_ms = 1000 * seconds;

    struct error error;
    worker->child = jobs->executor->start_child(jobs->executor->context, spec, &error);
    if (!worker->child) {
        fail(worker, error.message);
        *jobs->woken = true;
    }
}

static bool is_running(const struct jobs *jobs, int64_t job)
{
    for (size_t i = 0; i < jobs->config->workers; i++)
        if (jobs->workers[i].job == job)
            return true;
    return false;
}

static void requeue(void *context, int64_t job, uint32_t owner)
{
    struct jobs *jobs = context;
    if (!is_running(jobs, job))
        queue_push(&jobs->queue, owner, job);
}

static void reload_queue(struct jobs *jobs)
{
    queue_clear(&jobs->queue);
    job_rows_each_queued(jobs->store, requeue, jobs);
    jobs->queue_is_current = true;
}

static void give_work(struct jobs *jobs, struct worker *worker)
{
    if (worker->job && !worker->child && !worker->result)
        start_runner(jobs, worker);
    while (!worker->job && !store_has_failed(jobs->store) &&
           queue_pop(&jobs->queue, &worker->job)) {
        worker->jobs = jobs;
        start_runner(jobs, worker);
    }
}

static void write_releases(struct jobs *jobs)
{
    for (; jobs->gone_written < jobs->gone_count; jobs->gone_written++) {
        int64_t holder = jobs->gone[jobs->gone_written];
        judgement_rows_release(jobs->store, holder);
        job_rows_release(jobs->store, holder);
        upload_rows_release(jobs->store, holder);
    }
}

void jobs_begin_turn(struct jobs *jobs)
{
    if (is_paused(jobs))
        return;
    write_releases(jobs);
    for (size_t i = 0; i < jobs->config->workers; i++) {
        struct worker *worker = &jobs->workers[i];
        if (!worker->result)
            continue;
        job_rows_finish(jobs->store, worker->job, worker->summary, worker->result);
        worker->written = *jobs->woken = true;
    }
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
    if (!committed) {
        jobs->queue_is_current = false;
        pause_work(jobs);
    }
    if (is_paused(jobs))
        return;
    if (!jobs->queue_is_current)
        reload_queue(jobs);
    for (size_t i = 0; i < jobs->config->workers; i++)
        give_work(jobs, &jobs->workers[i]);
    *jobs->woken |= store_has_failed(jobs->store);
}

bool jobs_are_idle(const struct jobs *jobs)
{
    if (store_is_damaged(jobs->store))
        return true;
    for (size_t i = 0; i < jobs->config->workers; i++)
        if (jobs->workers[i].job)
            return false;
    return TAILQ_EMPTY(&jobs->queue);
}
