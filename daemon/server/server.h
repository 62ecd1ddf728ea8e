#pragma once

#include <uv.h>

#include "methods/service.h"
#include "server/listener.h"

/* Serves connections on a loop, and stops that loop when it is time to leave. */
struct server;

struct server *server_new(uv_loop_t *loop, struct service *service);

/* Accepts from a listening socket, which the caller keeps. */
bool server_listen(struct server *server, const struct listener *listener, struct error *error);

/* Serves one connected socket, and stops when it closes. */
bool server_adopt(struct server *server, int fd, struct error *error);

/* Lets go of the service, but keeps the connections open. Both of these take NULL. */
void server_halt(struct server *server);
void server_free(struct server *server);
