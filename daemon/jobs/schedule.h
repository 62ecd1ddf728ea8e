#pragma once

#include "jobs/worker.h"

/*
 * Chooses whose job runs. A free worker goes to the waiting user who has the fewest. If none is
 * free and that user has none, another job is stopped and put back: the newest of someone who has
 * several, or else a practice job that has run for long.
 */

/* The worker that needs a runner next, which may have just been given its job; or NULL. */
struct worker *schedule_next_worker(struct worker_pool *pool);

/* The workers that no job has or waits for. */
size_t schedule_count_spare_workers(const struct worker_pool *pool);
