#pragma once

#include <jansson.h>

#include "launcher.h"

/* The code for a connection that is gone. What was asked may or may not have happened. */
#define REMOTE_DISCONNECTED "disconnected"

/* A blocking connection to the daemon. */
struct remote;

struct remote *remote_new(const struct daemon_choice *choice, struct error *error);
void remote_free(struct remote *remote);

/* Takes over `params`, which may be NULL. Returns a new reference, or NULL with `error`. */
json_t *remote_call(struct remote *remote, const char *method, json_t *params, struct error *error);

/*
 * Waits up to `timeout_ms` (-1 for ever) for a notification, and sets `event` to a new reference
 * to its params, or to NULL if none came. False if the connection is gone.
 */
bool remote_next_event(struct remote *remote, int timeout_ms, json_t **event, struct error *error);

/* For poll(). Take all waiting events first: some may already have been read. */
int remote_descriptor(const struct remote *remote);
