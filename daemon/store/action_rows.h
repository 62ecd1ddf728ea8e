#pragma once

#include <jansson.h>
#include <stdint.h>

#include "store/store.h"

/* The record of what staff did to an assignment, to a student in it, or to a submission. */

struct action_subject {
    int64_t assignment;
    int64_t student;    /* 0 for the assignment itself */
    int64_t submission; /* 0 for the student themselves */
};

struct action {
    const char *name;
    const char *detail; /* or NULL */
    const char *why;    /* or NULL */
    const char *by;
};

void action_rows_insert(struct store *store, struct action_subject subject, struct action action);

/* The last few as a new [{action, detail, why, by, created}], oldest first. */
json_t *action_rows_list(struct store *store, struct action_subject subject);
