#pragma once

#include "assignment/grade.h"
#include "store/store.h"

/*
 * A submission has the id of its first job, so that one number finds any result. It is never
 * removed; judgement_rows.h says which of its jobs holds.
 */

enum { SUBMISSION_ROWS_PER_PAGE = 50 };

struct submission {
    struct attempt attempt;
    const char *assignment;
    int64_t student;
    const char *user;
    const char *path;
    const char *by;
    int64_t files; /* a kept upload */
    bool imported;
    const char *site_time; /* what a site calls this attempt, or NULL; only for inserting */
    int64_t job;           /* the one whose result holds */
};

struct submission_rows {
    size_t count;
    struct submission *items;
    json_t *stored; /* owns their texts */
};

/* What was handed in for an attempt, and how it was judged. */
struct attempt_source {
    int64_t files;
    bool imported;
    const char *site_time; /* "" if there is none */
    json_t *adjustments;   /* settings that replaced the assignment's, or NULL */
};

/* One student's submissions, oldest first. */
struct attempt_rows {
    size_t count;
    struct attempt *items;
    struct attempt_source *sources; /* for each of them */
    json_t *stored;
};

void submission_rows_deinit(struct submission_rows *rows);
void attempt_rows_deinit(struct attempt_rows *rows);

/* The assignment, the user and the job follow from `student` and the attempt's id. */
void submission_rows_insert(struct store *store, int64_t student,
                            const struct submission *submission);

/* Stores when it was handed in, and whether it is withdrawn. */
void submission_rows_update(struct store *store, const struct attempt *attempt);

/* The student's newest without a date that has the same contents as this upload, or 0. */
int64_t submission_rows_find_undated(struct store *store, int64_t student, int64_t files);

/* The student's newest that has the same contents as one of another student's, or 0. */
int64_t submission_rows_find_same_files(struct store *store, int64_t student);

/* Those other students, as a new [{user}]. If there are many, only some. */
json_t *submission_rows_list_same_files(struct store *store, int64_t id);

/* That one, or none. */
struct submission_rows submission_rows_find(struct store *store, int64_t id);

/* A page, oldest first. Either filter may be NULL. */
struct submission_rows submission_rows_list(struct store *store, const char *assignment,
                                            const char *user, int64_t after_id);

/* With a `holder`, they are as its rejudge would leave them. */
struct attempt_rows submission_rows_attempts(struct store *store, int64_t student, int64_t holder);

/*
 * That is slow for a student who has many. Preloading reads a slice, and is true once it is done.
 */
bool submission_rows_has_many(struct store *store, int64_t student);
bool submission_rows_preload_attempts(struct store *store, int64_t student, int64_t holder);

/* How many were judged under an earlier revision of their assignment. */
int64_t submission_rows_count_stale(struct store *store, int64_t assignment);

/* Whether an assignment has any, even a withdrawn one. */
bool submission_rows_any(struct store *store, int64_t assignment);

/* Whether one is still being judged. `user` may be NULL. */
bool submission_rows_any_queued(struct store *store, int64_t assignment, const char *user);
