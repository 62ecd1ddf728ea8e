#include "jobs/fix_searches.h"

#include <stdlib.h>

#include "base/memory.h"
#include "host/clock.h"
#include "host/log.h"
#include "jobs/job_input.h"
#include "jobs/job_result.h"

/* The runner keeps to its own budget. This is only for one that hangs. */
enum { BASE_SECONDS = 900, SECONDS_PER_CPU_SECOND = 20 };

struct fix_search {
    struct fix_searches *searches;
    struct queued_job job;
    enum {
        SEARCH_FREE,
        SEARCH_LOADING,
        SEARCH_RUNNING,
        SEARCH_STOPPING,
        SEARCH_ENDED,
        SEARCH_WRITTEN, /* but not yet committed */
    } state;
    uint64_t number; /* a later search has a higher one */
    int64_t holder;
    json_t *request;
    struct job_input input;
    struct child *child;
    struct buffer output;
};

struct fix_searches {
    const struct executor *executor;
    struct store *store;
    const struct config *config;
    bool *woken;
    struct queue queue;
    bool queue_is_current;
    uint64_t started;
    struct fix_search slots[]; /* one for each worker */
};

struct fix_searches *fix_searches_new(const struct executor *executor, struct store *store,
                                      const struct config *config, bool *woken)
{
    struct fix_searches *searches =
        memory_new(1, sizeof *searches + config->workers * sizeof(struct fix_search));
    searches->executor = executor;
    searches->store = store;
    searches->config = config;
    searches->woken = woken;
    queue_init(&searches->queue);
    return searches;
}

static void clear(struct fix_search *search)
{
    job_input_deinit(&search->input);
    json_decref(search->request);
    buffer_deinit(&search->output);
    *search = (struct fix_search){0};
}

/* One that is no longer in the store is dropped when its turn comes again. */
static void put_back(struct fix_search *search)
{
    search->job.put_back++;
    queue_push(&search->searches->queue, search->job);
    clear(search);
}

static bool is_active(const struct fix_search *search)
{
    return search->state == SEARCH_LOADING || search->state == SEARCH_RUNNING;
}

static void stop(struct fix_search *search)
{
    if (search->state == SEARCH_LOADING) {
        put_back(search);
    } else if (search->state == SEARCH_RUNNING) {
        search->state = SEARCH_STOPPING;
        search->searches->executor->cancel_child(search->child);
    }
}

void fix_searches_close(struct fix_searches *searches)
{
    for (size_t i = 0; i < searches->config->workers; i++)
        stop(&searches->slots[i]);
}

void fix_searches_free(struct fix_searches *searches)
{
    for (size_t i = 0; i < searches->config->workers; i++)
        clear(&searches->slots[i]);
    queue_clear(&searches->queue);
    free(searches);
}

void fix_searches_add(struct fix_searches *searches, struct queued_job job)
{
    queue_push(&searches->queue, (struct queued_job){.id = job.id, .user = job.user});
}

void fix_searches_release(struct fix_searches *searches, int64_t holder)
{
    for (size_t i = 0; i < searches->config->workers; i++)
        if (searches->slots[i].holder == holder)
            stop(&searches->slots[i]);
}

/* A search that fails has found no fix. That costs nobody anything, so it is not tried again. */
static void end(struct fix_search *search, const struct error *failure)
{
    if (failure)
        log_line("job %lld: the search for a fix failed: %s", (long long)search->job.id,
                 failure->message);
    search->state = SEARCH_ENDED;
    *search->searches->woken = true;
}

/* It runs between turns, and so must leave the store alone. */
static void on_runner_ended(void *context, const struct buffer *output, const struct error *failure)
{
    struct fix_search *search = context;
    if (output) {
        buffer_append(&search->output, output->data, output->length);
        end(search, NULL);
    } else if (search->state == SEARCH_STOPPING) {
        *search->searches->woken = true;
        put_back(search);
    } else {
        end(search, failure);
    }
}

static void start_runner(struct fix_searches *searches, struct fix_search *search)
{
    uint64_t seconds = BASE_SECONDS + SECONDS_PER_CPU_SECOND * searches->config->most_fix_seconds;
    struct child_spec spec = {.input = search->input.bytes,
                              .deadline_ms = 1000 * seconds,
                              .on_ended = on_runner_ended,
                              .context = search};
    search->input = (struct job_input){0};
    search->state = SEARCH_RUNNING;
    struct error error;
    search->child = searches->executor->start_child(searches->executor->context, spec, &error);
    if (!search->child)
        end(search, &error);
}

static size_t searches_of(const void *context, uint32_t user)
{
    const struct fix_searches *searches = context;
    size_t count = 0;
    for (size_t i = 0; i < searches->config->workers; i++)
        count += is_active(&searches->slots[i]) && searches->slots[i].job.user == user;
    return count;
}

/* Gives a free slot the next search, unless that is no longer wanted. */
static void take_next(struct fix_searches *searches, struct fix_search *search)
{
    struct queued_job next;
    struct job_row job;
    if (!queue_peek(&searches->queue, searches_of, searches, &next))
        return;
    queue_pop(&searches->queue, next.user);
    *searches->woken = true;
    if (!job_rows_find_search(searches->store, next.id, &job))
        return;
    *search = (struct fix_search){.searches = searches,
                                  .job = next,
                                  .state = SEARCH_LOADING,
                                  .number = ++searches->started,
                                  .holder = job.holder,
                                  .request = job.request};
    job_input_init(&search->input, searches->store, &job, searches->config);
}

static void load(struct fix_searches *searches, struct fix_search *search)
{
    bool whole = job_input_fill(&search->input, searches->store);
    *searches->woken = true;
    if (store_has_failed(searches->store))
        clear(search);
    else if (whole)
        start_runner(searches, search);
}

static void requeue(void *context, int64_t job, uint32_t owner)
{
    struct fix_searches *searches = context;
    for (size_t i = 0; i < searches->config->workers; i++)
        if (searches->slots[i].job.id == job)
            return;
    queue_push(&searches->queue, (struct queued_job){.id = job, .user = owner});
}

static void reload_queue(struct fix_searches *searches)
{
    queue_clear(&searches->queue);
    job_rows_each_search(searches->store, requeue, searches);
    searches->queue_is_current = true;
}

struct slot_summary {
    size_t active;
    struct fix_search *newest; /* of those: the one that has least to lose */
    struct fix_search *loading;
    struct fix_search *free;
};

static struct slot_summary summarize_slots(struct fix_searches *searches)
{
    struct slot_summary summary = {0};
    for (size_t i = 0; i < searches->config->workers; i++) {
        struct fix_search *search = &searches->slots[i];
        summary.active += is_active(search);
        if (is_active(search) && (!summary.newest || search->number > summary.newest->number))
            summary.newest = search;
        if (search->state == SEARCH_LOADING)
            summary.loading = search;
        if (search->state == SEARCH_FREE)
            summary.free = search;
    }
    return summary;
}

void fix_searches_give_way(struct fix_searches *searches, size_t spare_workers)
{
    for (struct slot_summary summary; (summary = summarize_slots(searches)).active > spare_workers;)
        stop(summary.newest);
}

void fix_searches_start(struct fix_searches *searches, size_t spare_workers)
{
    struct slot_summary summary = summarize_slots(searches);
    if (!searches->queue_is_current)
        reload_queue(searches);
    if (summary.loading)
        load(searches, summary.loading);
    else if (summary.active < spare_workers && summary.free)
        take_next(searches, summary.free);
}

static void write_found(struct store *store, struct fix_search *search)
{
    json_auto_t *found =
        search->output.length ? job_result_read(&search->output, search->request) : NULL;
    json_auto_t *result = found ? job_rows_result(store, search->job.id) : NULL;
    SCOPED(job_result) stored = {0};
    struct error flaw;
    job_result_add_fix(result, found);
    if (result && !job_result_init(&stored, result, &flaw))
        log_line("job %lld: %s", (long long)search->job.id, flaw.message);
    job_rows_end_search(store, search->job.id, &stored);
    search->state = SEARCH_WRITTEN;
}

void fix_searches_begin_turn(struct fix_searches *searches, uint64_t until)
{
    for (size_t i = 0; i < searches->config->workers; i++) {
        if (searches->slots[i].state != SEARCH_ENDED)
            continue;
        if (clock_steady_ms() < until)
            write_found(searches->store, &searches->slots[i]);
        *searches->woken = true;
    }
}

void fix_searches_end_turn(struct fix_searches *searches, bool committed)
{
    for (size_t i = 0; i < searches->config->workers; i++) {
        struct fix_search *search = &searches->slots[i];
        if (search->state == SEARCH_WRITTEN && committed)
            clear(search);
        else if (search->state == SEARCH_WRITTEN)
            search->state = SEARCH_ENDED;
    }
    searches->queue_is_current &= committed;
}

bool fix_searches_are_idle(const struct fix_searches *searches)
{
    for (size_t i = 0; i < searches->config->workers; i++)
        if (searches->slots[i].state != SEARCH_FREE)
            return false;
    return TAILQ_EMPTY(&searches->queue);
}
