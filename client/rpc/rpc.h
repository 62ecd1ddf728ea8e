#pragma once

#include <jansson.h>

#include "base/buffer.h"
#include "rpc/daemon_socket.h"
#include "wire/framing.h"

/* The code for a connection that is gone. What was asked may or may not have happened. */
#define RPC_DISCONNECTED "disconnected"

/* A blocking connection to the daemon, made on first use. Set two fields and zero the rest. */
struct rpc {
    struct daemon_choice choice;
    struct error *error; /* set by whatever fails */

    bool connected;
    struct daemon_socket link;
    struct buffer input;
    struct framing framing;
    json_t *events;
    uint32_t last_id;
    bool request_unread; /* the daemon hung up without having read what we sent */
};

/* Does nothing if it is connected. */
bool rpc_connect(struct rpc *rpc);

/* Releases all that it holds. The next call connects again. */
void rpc_disconnect(struct rpc *rpc);

/* Takes over `params`, which may be NULL. Returns a new reference, or NULL. */
json_t *rpc_call(struct rpc *rpc, const char *method, json_t *params);

/* Calls a method for each of its pages, and returns their `field` arrays as one. */
json_t *rpc_call_pages(struct rpc *rpc, const char *method, json_t *params, const char *field);

/*
 * Waits up to `timeout_ms` (-1 for ever) for a notification, and sets `event` to a new reference
 * to its params, or to NULL if none came. False if the connection is gone.
 */
bool rpc_next_event(struct rpc *rpc, int timeout_ms, json_t **event);

/* For poll(). Take all waiting events first: some may already have been read. */
int rpc_descriptor(const struct rpc *rpc);
