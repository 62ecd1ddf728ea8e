#pragma once

#include "methods/call.h"

/* Appends the answer to the peer's output. False if the request is deferred and must come again. */
bool dispatch_message(struct service *service, struct peer *peer, msgpack_zone *zone,
                      const struct message *message);

/* Turns every reply after the first `keep` bytes of output into `failure`, and drops the events. */
void dispatch_retract(struct peer *peer, size_t keep, msgpack_zone *zone,
                      const struct error *failure);

/* The names of all methods, as a new array. */
json_t *dispatch_method_names(void);
