#pragma once

#include <jansson.h>
#include <stdbool.h>

#include "puzzle/count.h"

enum { CLASS_STATUS_USUAL_STUCK_SECONDS = 120, CLASS_STATUS_AWAY_SECONDS = 900 };

/* In the order in which they need a teacher. */
enum activity {
    ACTIVITY_STUCK,
    ACTIVITY_NOT_STARTED,
    ACTIVITY_PLAYING,
    ACTIVITY_SOLVED,
    ACTIVITY_AWAY
};

/* A user, at the session of theirs that changed last. */
struct class_member {
    json_t *report;         /* or an entry of `expected`, which has no `session` */
    count_t nearest;        /* the fewest moves that there have been to go */
    json_int_t progress_at; /* when that last fell, in seconds since 1970 */
    enum activity activity;
    bool confirmed;   /* heard of since events were last missed */
    bool has_changed; /* the activity, in the last update */
};

/* Who is on what, worked out from everyone's events. Set `stuck_seconds` and zero the rest. */
struct class_status {
    json_int_t stuck_seconds;
    const char *assignment; /* only this lab's sessions count; or NULL */
    json_t *expected;       /* by name, those who have a row even with no session; or NULL */
    json_t *lab_sessions;   /* the names of those that have been heard of; or NULL */
    json_int_t now;
    struct class_member *members;
    size_t count;
};

void class_status_deinit(struct class_status *status);

/* Gives a user a row even with no session. `grade` is theirs in the lab, or NULL. */
void class_status_expect(struct class_status *status, const char *user, const json_t *grade);

/* False for a session of something else than the lab that was asked for. */
bool class_status_wants(const struct class_status *status, const json_t *event);

/* NULL if there is none. */
const struct class_member *class_status_find(const struct class_status *status, const char *user);

void class_status_add_event(struct class_status *status, json_t *event);

/* Drops the members who are gone, sets each activity, and sorts by activity and name. */
void class_status_update(struct class_status *status, json_int_t now);
