#pragma once

#include <sys/types.h>

#include "sandbox/init/scratch.h"
#include "sandbox/init_protocol.h"

struct launch {
    struct init_request request;
    int fds[PROCESS_FD_COUNT];
    bool confined;
    const struct scratch *scratch;
};

/* Starts the command as the leader of a new session. -1, with `failure`, if it did not start. */
pid_t launch_start(const struct launch *launch, struct process_end *failure);
