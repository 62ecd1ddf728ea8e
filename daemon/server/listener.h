#pragma once

#include <sys/un.h>

#include "base/error.h"

/*
 * The listening socket. We bind it ourselves: libuv would cut a long path short, fail on a stale
 * file, and unlink a successor's socket on closing. The path is only touched under its lock.
 */
struct listener {
    struct sockaddr_un address;
    int lock;
    int fd;
    bool bound;
};

#define LISTENER_INIT ((struct listener){.lock = -1, .fd = -1})

/* Makes sure that the path is ours to use. */
bool listener_reserve(struct listener *listener, const char *path, struct error *error);

/* Or takes a socket that already listens, whose file is not ours to touch. */
bool listener_adopt(struct listener *listener, int fd, struct error *error);

/* A shared socket is open to every local user. */
bool listener_open(struct listener *listener, bool shared, struct error *error);

void listener_close(struct listener *listener);
