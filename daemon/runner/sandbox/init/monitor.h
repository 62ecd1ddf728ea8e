#pragma once

#include "sandbox/init/launch.h"

/*
 * Runs a command until it ends, passes a limit, or the runner speaks or hangs up. None of its
 * processes is left afterwards. `children` is a non-blocking signalfd for SIGCHLD.
 */
struct process_end monitor_process(const struct launch *launch, int children);
