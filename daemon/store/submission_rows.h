#pragma once

#include <jansson.h>
#include <stdint.h>

#include "store/store.h"

/*
 * A submission has the id of its first job, so that one number finds any result. It is never
 * removed; judgement_rows.h says which of its jobs holds.
 */

struct submission_row {
    int64_t id;
    int64_t student;
    const char *path;
    int64_t files; /* a kept upload */
    int64_t received;
    int64_t handed_in; /* what is held against the deadline; 0 if it has no date */
    bool marked_late;  /* by a site that does not say when: just past whatever is due */
    const char *by;
    bool imported;
};

void submission_rows_insert(struct store *store, const struct submission_row *row);

/* {id, assignment, user, path, files, received, handed_in, marked_late, by, job, summary}; or NULL.
 */
json_t *submission_rows_find(struct store *store, int64_t id);

/* A page of the same, oldest first. Either filter may be NULL. */
json_t *submission_rows_list(struct store *store, const char *assignment, const char *user,
                             int64_t after_id);

/*
 * A student's [{id, files, received, handed_in, marked_late, imported, summary, adjustments}],
 * oldest first. With a `holder`, they are as its rejudge would leave them.
 */
json_t *submission_rows_attempts(struct store *store, int64_t student, int64_t holder);

/* How many were judged under an earlier revision of their assignment. */
int64_t submission_rows_count_stale(struct store *store, int64_t assignment);

/* Whether one is still being judged. `user` may be NULL. */
bool submission_rows_any_queued(struct store *store, int64_t assignment, const char *user);
