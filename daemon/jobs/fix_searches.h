#pragma once

#include "host/config.h"
#include "host/executor.h"
#include "jobs/queue.h"
#include "store/store.h"

/*
 * Runs the searches for fixes, a runner process for each, on the workers that no job wants. No job
 * waits for a search to stop: it starts at once, and the search is put back to begin again later.
 * A search stays in the store until its end is committed, so it outlasts a crash.
 */
struct fix_searches;

/* `woken` is set whenever a search ends. */
struct fix_searches *fix_searches_new(const struct executor *executor, struct store *store,
                                      const struct config *config, bool *woken);

/* Stops the runners. Free it once they have ended. */
void fix_searches_close(struct fix_searches *searches);
void fix_searches_free(struct fix_searches *searches);

/* Queues the search that job_rows_finish() has just stored. */
void fix_searches_add(struct fix_searches *searches, struct queued_job job);

/* Stops those of a connection that has gone. */
void fix_searches_release(struct fix_searches *searches, int64_t holder);

/* Writes what has been found, but begins nothing after `until`, which is by clock_steady_ms(). */
void fix_searches_begin_turn(struct fix_searches *searches, uint64_t until);
void fix_searches_end_turn(struct fix_searches *searches, bool committed);

/* Stops the newest searches until no more than that many are left. */
void fix_searches_give_way(struct fix_searches *searches, size_t spare_workers);

/* Takes one short step towards having that many running. The turn must have been committed. */
void fix_searches_start(struct fix_searches *searches, size_t spare_workers);

bool fix_searches_are_idle(const struct fix_searches *searches);
