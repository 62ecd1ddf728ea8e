#include "jobs/queue.h"

#include <stdlib.h>

#include "base/memory.h"

struct entry {
    STAILQ_ENTRY(entry) link;
    struct queued_job job;
};

/* One user's jobs. Never empty. */
struct user_jobs {
    TAILQ_ENTRY(user_jobs) link;
    uint32_t user;
    STAILQ_HEAD(, entry) entries;
};

void queue_init(struct queue *queue)
{
    TAILQ_INIT(queue);
}

void queue_clear(struct queue *queue)
{
    while (!TAILQ_EMPTY(queue))
        /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it cannot follow TAILQ's back pointers */
        queue_pop(queue, TAILQ_FIRST(queue)->user);
}

static struct user_jobs *jobs_of(struct queue *queue, uint32_t user)
{
    struct user_jobs *jobs;
    TAILQ_FOREACH (jobs, queue, link)
        if (jobs->user == user)
            return jobs;
    jobs = memory_new(1, sizeof *jobs);
    jobs->user = user;
    STAILQ_INIT(&jobs->entries);
    TAILQ_INSERT_TAIL(queue, jobs, link);
    return jobs;
}

void queue_push(struct queue *queue, struct queued_job job)
{
    struct user_jobs *jobs = jobs_of(queue, job.user);
    struct entry *entry = memory_new(1, sizeof *entry);
    entry->job = job;
    if (!job.put_back) {
        STAILQ_INSERT_TAIL(&jobs->entries, entry, link);
        return;
    }
    STAILQ_INSERT_HEAD(&jobs->entries, entry, link);
    TAILQ_REMOVE(queue, jobs, link);
    TAILQ_INSERT_TAIL(queue, jobs, link);
}

bool queue_peek(const struct queue *queue, size_t (*workers_of)(const void *context, uint32_t user),
                const void *context, struct queued_job *job)
{
    size_t fewest = SIZE_MAX;
    const struct user_jobs *jobs = TAILQ_FIRST(queue);
    for (; jobs && fewest > 0; jobs = TAILQ_NEXT(jobs, link)) {
        size_t workers = workers_of(context, jobs->user);
        if (workers < fewest) {
            fewest = workers;
            *job = STAILQ_FIRST(&jobs->entries)->job;
        }
    }
    return !TAILQ_EMPTY(queue);
}

void queue_pop(struct queue *queue, uint32_t user)
{
    struct user_jobs *jobs = jobs_of(queue, user);
    struct entry *entry = STAILQ_FIRST(&jobs->entries);
    STAILQ_REMOVE_HEAD(&jobs->entries, link);
    free(entry);

    TAILQ_REMOVE(queue, jobs, link);
    if (STAILQ_EMPTY(&jobs->entries))
        free(jobs);
    else
        TAILQ_INSERT_TAIL(queue, jobs, link);
}
