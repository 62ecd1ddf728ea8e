#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* How long a thread was ready to run while the processors did other work. Needs only libc. */
struct cpu_wait {
    uint64_t ms;   /* of the waits that have ended; 0 if the kernel does not count them */
    bool is_ready; /* it is running or waiting now, not asleep or blocked */
};

struct cpu_wait cpu_wait_read(pid_t pid, pid_t thread);
