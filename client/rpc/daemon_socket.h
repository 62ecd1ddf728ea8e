#pragma once

#include <sys/types.h>

#include "base/error.h"

/* Which daemon the user asked for. With neither, $HANOI_SOCKET, the system's, or a private one. */
struct daemon_choice {
    const char *socket;
    bool temporary;
    bool never_start; /* fail with "not-running" instead of starting a private daemon */
};

struct daemon_socket {
    int fd;
    pid_t child; /* a temporary daemon, which ends when `fd` closes; or 0 */
    bool is_private;
};

bool daemon_socket_open(const struct daemon_choice *choice, struct daemon_socket *link,
                        struct error *error);
void daemon_socket_close(struct daemon_socket *link);
