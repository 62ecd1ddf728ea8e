#pragma once

#include <jansson.h>

#include "store/store.h"

/* What the runner is asked to do with one student's program for an assignment. */
struct job_request {
    struct store *store;
    const json_t *assignment; /* a row; one without an id is only being rehearsed */
    const char *user;
    const json_t *adjustments; /* settings that replace each group's, or NULL */
    bool with_hidden;
    bool sandbox;
};

/* A new array of its groups, each personal one with the student's own seed. */
json_t *job_request_groups(const struct job_request *request);

/* A new request for a job. The adjustments must have passed job_request_check_adjustments(). */
json_t *job_request_encode(const struct job_request *request);

/* Whether the settings make a plan with each group's. */
bool job_request_check_adjustments(const json_t *assignment, const json_t *adjustments,
                                   struct error *error);
