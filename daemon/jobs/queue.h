#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/queue.h>

/* Job ids, taken from each user in turn, and in order for any one user. */
TAILQ_HEAD(queue, user_jobs);

void queue_init(struct queue *queue);
void queue_clear(struct queue *queue);
void queue_push(struct queue *queue, uint32_t user, int64_t job);

/* False if it is empty. */
bool queue_pop(struct queue *queue, int64_t *job);
