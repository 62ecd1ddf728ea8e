#pragma once

#include "assignment/grade.h"
#include "store/store.h"

/*
 * A judgement ties a job to a submission. Those of a rejudge are proposals, which go with the
 * connection that holds them unless it applies them. All others stay on record.
 */

struct judgement_row {
    int64_t job;
    int64_t submission;
    int64_t holder;            /* 0 unless it is a proposal */
    int64_t revision;          /* of the assignment */
    const json_t *adjustments; /* settings that replace the assignment's, for this student */
    const char *by;
};

/* One that is on record. */
struct judgement {
    int64_t job;
    int64_t created;
    const char *by;
    json_t *adjustments;    /* or NULL */
    struct attempt attempt; /* with this judgement's result */
};

struct judgement_rows {
    size_t count;
    struct judgement *items;
    json_t *stored; /* owns what they point to */
};

void judgement_rows_deinit(struct judgement_rows *rows);

void judgement_rows_insert(struct store *store, const struct judgement_row *row);

/* Those of one submission, oldest first. */
struct judgement_rows judgement_rows_list(struct store *store, const struct attempt *attempt);

/* How many of a connection's proposals for a student have this verdict, or else are "queued". */
int64_t judgement_rows_count_proposed(struct store *store, int64_t holder, int64_t student,
                                      const char *verdict);

/* Makes a connection's proposals hold, except our own failures. Returns how many. */
int judgement_rows_apply(struct store *store, int64_t holder);

/* Drops a connection's proposals for one student, with their jobs. */
void judgement_rows_withdraw(struct store *store, int64_t holder, int64_t student);
