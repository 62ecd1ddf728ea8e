#pragma once

#include <sys/stat.h>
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
    bool bound, shared;
    struct stat file; /* as we bound it */
};

#define LISTENER_INIT ((struct listener){.lock = -1, .fd = -1})

/* Makes sure that the path is ours to use. A shared socket is open to every local user. */
bool listener_reserve(struct listener *listener, const char *path, bool shared,
                      struct error *error);

/* Or takes a socket that already listens, whose file is not ours to touch. */
bool listener_adopt(struct listener *listener, int fd, struct error *error);

bool listener_open(struct listener *listener, struct error *error);

/* What has become of the file that we bound. systemd replaces it when its socket unit starts. */
enum listener_file { LISTENER_FILE_OURS, LISTENER_FILE_REMOVED, LISTENER_FILE_REPLACED };
enum listener_file listener_check_file(const struct listener *listener);

/* A shared socket's file stays: a client that found none would use a private daemon. */
void listener_close(struct listener *listener);

/* Tells whoever waits at systemd's socket why we could not start. Otherwise they start us again. */
void listener_refuse_waiting(int fd, const struct error *cause);
