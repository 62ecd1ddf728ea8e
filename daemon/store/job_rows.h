#pragma once

#include <jansson.h>
#include <stdint.h>

#include "puzzle/verdict.h"
#include "store/store.h"
#include "submission/size_limits.h"
#include "wire/protocol.h"

struct job_row {
    uint32_t owner;
    int64_t holder;   /* the connection that a practice job ends with; 0 for one that outlasts it */
    const char *path; /* what the user called the submission; NULL for a job that is not listed */
    int64_t files;    /* uploads, or 0 */
    int64_t with_files;
    json_t *request; /* what the runner is asked, apart from the files */
};

/* What is known of a stored job without reading its request or its result. */
struct job_status {
    int64_t id;
    uint32_t owner;
    int64_t holder;
    bool has_path;
    char path[LIMIT_FILE_NAME_BYTES];
    int64_t created;
    bool done;
    enum verdict verdict; /* once it is done */
};

/* A result, ready to be stored. */
struct job_result {
    char *text;       /* as JSON */
    json_t *summary;  /* from result_summarize() */
    json_t *to_fix;   /* what the search for a fix is told of it; NULL if there is to be none */
    json_t *expected; /* the outputs that the teacher's programs gave in this job, or NULL */
};

/* A job without a result yet, as staff see it. */
struct unfinished_job {
    int64_t id;
    uint32_t owner;
    json_t *described; /* {id, created, kind, path, assignment, student} */
};

typedef void job_visitor(void *context, int64_t job, uint32_t owner);

int64_t job_rows_insert(struct store *store, const struct job_row *row);

bool job_rows_find(struct store *store, int64_t id, struct job_status *job);

/* A new reference; NULL until the job is done. It has `searching` until the fix search ends. */
json_t *job_rows_result(struct store *store, int64_t id);

/* A new reference, or NULL. */
json_t *job_rows_request(struct store *store, int64_t id);

/* Only if it still waits for its result. The path is left out, and the request is the caller's. */
bool job_rows_find_queued(struct store *store, int64_t id, struct job_row *row);

/* Each user's come oldest first. */
void job_rows_each_queued(struct store *store, job_visitor *visit, void *context);

/* True if a fix search must follow. A practice job's files are deleted once nothing needs them. */
bool job_rows_finish(struct store *store, int64_t id, const struct job_result *result);

/* As job_rows_find_queued(), for a job that awaits a fix search. Its request has `to_fix`. */
bool job_rows_find_search(struct store *store, int64_t id, struct job_row *row);

/* Whether a fix is yet to be sought for one of the groups that someone may see. */
bool job_rows_is_searching(struct store *store, int64_t id, bool with_hidden);

/* Oldest first. */
void job_rows_each_search(struct store *store, job_visitor *visit, void *context);

/* A result that has no text leaves the stored one as it is. */
void job_rows_end_search(struct store *store, int64_t id, const struct job_result *result);

/* Fills a page with a user's practice jobs, oldest first, and returns how many there are. */
size_t job_rows_list(struct store *store, uint32_t owner, int64_t after_id,
                     struct job_status page[LIMIT_PAGE_ROWS]);

/* The same for everyone's unfinished jobs. Each description is the caller's to release. */
size_t job_rows_list_unfinished(struct store *store, int64_t after_id, size_t most,
                                struct unfinished_job *page);

bool job_rows_any_held_queued(struct store *store, int64_t holder);
uint64_t job_rows_count_queued_practice(struct store *store, uint32_t owner);
uint64_t job_rows_practice_bytes(struct store *store, uint32_t owner);

/* Forgets a few of a user's oldest practice results. False if there are none. */
bool job_rows_forget_oldest(struct store *store, uint32_t owner);

/* Drops a few of a connection's proposals, unfinished jobs and searches. False if none was left. */
bool job_rows_release_some(struct store *store, int64_t holder);

/* Each connection that still has an upload, a queued job or a proposal; some more than once. */
void job_rows_each_holder(struct store *store, void (*visit)(void *context, int64_t holder),
                          void *context);
