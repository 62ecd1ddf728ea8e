#pragma once

#include <jansson.h>
#include <stdint.h>

#include "store/store.h"

struct job_row {
    uint32_t owner;
    int64_t holder;   /* the connection that a practice job ends with; 0 for one that outlasts it */
    const char *path; /* what the user called the submission; NULL for a job that is not listed */
    int64_t files;    /* uploads, or 0 */
    int64_t with_files;
    const json_t *request; /* what the runner is asked, apart from the files */
};

int64_t job_rows_insert(struct store *store, const struct job_row *row);

/* {id, owner, holder, path, created, state, result}; or NULL. */
json_t *job_rows_find(struct store *store, int64_t id);

/* {holder, files, with_files, request} if it still waits for its result; or NULL. */
json_t *job_rows_find_queued(struct store *store, int64_t id);

/* [{id, owner}], oldest first. */
json_t *job_rows_queued(struct store *store);

/* `summary` is from result_summarize(). A practice job's own files go once it has its result. */
void job_rows_finish(struct store *store, int64_t id, const json_t *summary, const json_t *result);

/* A page of a user's practice jobs as {id, path, created, state, verdict}, oldest first. */
json_t *job_rows_list(struct store *store, uint32_t owner, int64_t after_id);

bool job_rows_any_held_queued(struct store *store, int64_t holder);
uint64_t job_rows_count_queued_practice(struct store *store, uint32_t owner);
uint64_t job_rows_practice_bytes(struct store *store, uint32_t owner);

/* Forgets a few of a user's oldest practice results. False if there are none. */
bool job_rows_forget_oldest(struct store *store, uint32_t owner);

/* Cancels the practice jobs of one connection. */
void job_rows_release(struct store *store, int64_t holder);

/* [{holder}]: each connection that still has an upload, a queued job or a proposal. */
json_t *job_rows_holders(struct store *store);
