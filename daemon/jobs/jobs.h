#pragma once

#include "host/config.h"
#include "host/executor.h"
#include "store/job_rows.h"

/*
 * Runs the stored jobs, a runner process for each. A job stays "queued" in the store until its
 * result is committed, so after a crash it runs again, and is still recorded once.
 * schedule.h says whose job runs next. The workers that are left over search for fixes.
 */
struct jobs;

/* `woken` is set whenever a job ends. */
struct jobs *jobs_new(const struct executor *executor, struct store *store,
                      const struct config *config, bool *woken);

/* Stops the runners. Free it once they have ended. */
void jobs_close(struct jobs *jobs);
void jobs_free(struct jobs *jobs);

/* Stores a job and returns its id. It can start once the turn is committed. */
int64_t jobs_add(struct jobs *jobs, const struct job_row *row);

/* A connection has gone: its practice jobs are cancelled, and its uploads dropped. */
void jobs_release(struct jobs *jobs, int64_t holder);

/* Ends a job with a judge's error that says who cancelled it. False if it is not queued. */
bool jobs_cancel(struct jobs *jobs, int64_t id, const char *by);

/* For how many seconds a worker has had the job; negative if none has it. */
int64_t jobs_seconds_running(const struct jobs *jobs, int64_t id);

/*
 * The two ends of a turn. Results and releases are written before its requests are served, but
 * none is begun after `until`, which is by clock_steady_ms().
 */
void jobs_begin_turn(struct jobs *jobs, uint64_t until);
void jobs_end_turn(struct jobs *jobs, bool committed);

bool jobs_are_idle(const struct jobs *jobs);
