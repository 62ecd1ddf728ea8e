#pragma once

#include <sys/types.h>

#include "init/scratch.h"
#include "order.h"

struct launch {
    struct order order;
    int fds[ORDER_FD_COUNT];
    bool confined;
    const struct scratch *scratch;
};

/* Starts the command as the leader of a new session. -1, with `failure`, if it did not start. */
pid_t launch_start(const struct launch *launch, struct outcome *failure);
