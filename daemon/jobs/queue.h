#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/queue.h>

struct queued_job {
    int64_t id;
    uint32_t user;
    int put_back; /* how often it has been stopped to make way for another */
};

/* Jobs, taken from each user in turn, and in order for any one user. */
TAILQ_HEAD(queue, user_jobs);

void queue_init(struct queue *queue);
void queue_clear(struct queue *queue);

/* One that was put back goes before its user's others, and that user after all other users. */
void queue_push(struct queue *queue, struct queued_job job);

/* The next job of whoever's turn it is among those with the fewest workers. False if none waits. */
bool queue_peek(const struct queue *queue, size_t (*workers_of)(const void *context, uint32_t user),
                const void *context, struct queued_job *job);

/* Takes out the next job of that user, who must have one, and ends their turn. */
void queue_pop(struct queue *queue, uint32_t user);
