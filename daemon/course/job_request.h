#pragma once

#include "store/assignment_rows.h"

/* What the runner is asked to do with one student's program for an assignment. */
struct job_request {
    struct store *store;
    const struct assignment_row *row; /* without an id if it is not posted */
    const char *user;
    const json_t *adjustments; /* settings that replace each group's, or NULL */
    bool with_hidden;
    bool sandbox;
};

/* A copy of one of the assignment's groups, with the student's own seed and adjustments. */
struct assignment_group job_request_group(const struct job_request *request,
                                          const struct assignment_group *group);

/* A new request for a job. The adjustments must have passed job_request_check_adjustments(). */
json_t *job_request_encode(const struct job_request *request);

/* Whether the settings make a plan with each group's. */
bool job_request_check_adjustments(const struct assignment *assignment, const json_t *adjustments,
                                   struct error *error);
