#pragma once

#include <sys/un.h>

#include "base/error.h"

#define PATHS_SYSTEM_SOCKET "/run/hanoi/hanoi.sock"

/* In the state directory. A running daemon holds its lock, and has written its socket's path. */
#define PATHS_STATE_LOCK "hanoid.lock"

/* The caller frees what these return. They give NULL, with `error`, on failure. */

/* Where a private daemon keeps its state. Not created. */
char *paths_private_state(struct error *error);

/* Where the runner keeps its caches for compilers; NULL for nowhere. Not created. */
char *paths_cache(void);

/* Where a private daemon listens. Its directory is created, and checked to be ours alone. */
char *paths_private_socket(struct error *error);

/* One of our own programs: beside this one, as in a build tree, or where it is installed. */
char *paths_program(const char *name, struct error *error);

/* Like `mkdir -p`, with `mode` for whatever it creates. */
bool paths_make_directories(const char *path, unsigned mode, struct error *error);

/* The same for the directory that `path` is in. */
bool paths_make_parents(const char *path, unsigned mode, struct error *error);

/* Refuses a path that does not fit, where libuv would cut it short. */
bool paths_socket_address(struct sockaddr_un *address, const char *path, struct error *error);

/* A connected socket, or -1 with errno. */
int paths_connect(const struct sockaddr_un *address);
