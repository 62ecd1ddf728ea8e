#pragma once

#include <jansson.h>

#include "rpc/daemon_socket.h"

/* The code for a connection that is gone. What was asked may or may not have happened. */
#define RPC_DISCONNECTED "disconnected"

/* A blocking connection to the daemon. */
struct rpc;

struct rpc *rpc_new(const struct daemon_choice *choice, struct error *error);
void rpc_free(struct rpc *rpc);

/* Takes over `params`, which may be NULL. Returns a new reference, or NULL with `error`. */
json_t *rpc_call(struct rpc *rpc, const char *method, json_t *params, struct error *error);

/*
 * Waits up to `timeout_ms` (-1 for ever) for a notification, and sets `event` to a new reference
 * to its params, or to NULL if none came. False if the connection is gone.
 */
bool rpc_next_event(struct rpc *rpc, int timeout_ms, json_t **event, struct error *error);

/* For poll(). Take all waiting events first: some may already have been read. */
int rpc_descriptor(const struct rpc *rpc);
