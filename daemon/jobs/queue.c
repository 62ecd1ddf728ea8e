#include "jobs/queue.h"

#include <stdlib.h>

#include "base/memory.h"

struct ticket {
    STAILQ_ENTRY(ticket) link;
    int64_t job;
};

/* One user's jobs. Never empty. */
struct lane {
    TAILQ_ENTRY(lane) link;
    uint32_t user;
    STAILQ_HEAD(, ticket) tickets;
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

static struct lane *lane_of(struct queue *queue, uint32_t user)
{
    struct lane *lane;
    TAILQ_FOREACH (lane, queue, link)
        if (lane->user == user)
            return lane;
    lane = memory_new(1, sizeof *lane);
    lane->user = user;
    STAILQ_INIT(&lane->tickets);
    TAILQ_INSERT_TAIL(queue, lane, link);
    return lane;
}

void queue_push(struct queue *queue, uint32_t user, int64_t job)
{
    struct lane *lane = lane_of(queue, user);
    struct ticket *ticket = memory_new(1, sizeof *ticket);
    ticket->job = job;
    STAILQ_INSERT_TAIL(&lane->tickets, ticket, link);
}

bool queue_pop(struct queue *queue, int64_t *job)
{
    struct lane *lane = TAILQ_FIRST(queue);
    if (!lane)
        return false;
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it cannot follow TAILQ's back pointers */
    struct ticket *ticket = STAILQ_FIRST(&lane->tickets);
    *job = ticket->job;
    STAILQ_REMOVE_HEAD(&lane->tickets, link);
    free(ticket);

    TAILQ_REMOVE(queue, lane, link);
    if (STAILQ_EMPTY(&lane->tickets))
        free(lane);
    else
        TAILQ_INSERT_TAIL(queue, lane, link);
    return true;
}
