#pragma once

#include "fake_daemon.h"

/* Requests to a fake daemon, and what must come of them. */

/* The students have no accounts, so they go by their numbers. */
struct course {
    struct fake_daemon *daemon;
    struct peer *staff, *student, *other;
};

struct course open_course(void);

/* JSON with ' for ", which is easier to read in a C string. */
json_t *parse(const char *text);

/* These take such JSON. An object may have more fields than are expected. */
void require_match(const char *what, const json_t *actual, const char *expected);
void succeeds(const struct course *course, struct peer *peer, const char *method,
              const char *params, const char *expected);
void fails(const struct course *course, struct peer *peer, const char *method, const char *params,
           const char *code);
void require_events(struct peer *peer, const char *expected);
