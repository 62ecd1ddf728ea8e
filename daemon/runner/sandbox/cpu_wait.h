#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* How long a thread was ready to run while the processors did other work. Needs only libc. */

/* Of the waits that have ended; 0 if the kernel does not count them. */
uint64_t cpu_wait_ms(pid_t pid, pid_t thread);

/* It is running or waiting now, not asleep or blocked. */
bool cpu_wait_is_ready(pid_t pid, pid_t thread);
