#include "jobs/queue.h"

#include <stdlib.h>

#include "base/memory.h"

struct entry {
    STAILQ_ENTRY(entry) link;
    int64_t job;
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
    for (int64_t job; queue_pop(queue, &job);)
        continue;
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

void queue_push(struct queue *queue, uint32_t user, int64_t job)
{
    struct user_jobs *jobs = jobs_of(queue, user);
    struct entry *entry = memory_new(1, sizeof *entry);
    entry->job = job;
    STAILQ_INSERT_TAIL(&jobs->entries, entry, link);
}

bool queue_pop(struct queue *queue, int64_t *job)
{
    struct user_jobs *jobs = TAILQ_FIRST(queue);
    if (!jobs)
        return false;
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it cannot follow TAILQ's back pointers */
    struct entry *entry = STAILQ_FIRST(&jobs->entries);
    *job = entry->job;
    STAILQ_REMOVE_HEAD(&jobs->entries, link);
    free(entry);

    TAILQ_REMOVE(queue, jobs, link);
    if (STAILQ_EMPTY(&jobs->entries))
        free(jobs);
    else
        TAILQ_INSERT_TAIL(queue, jobs, link);
    return true;
}
