#pragma once

#include <uv.h>

#include "host/executor.h"

/* Those that a running child takes from us. */
enum { LOOP_EXECUTOR_CHILD_DESCRIPTORS = 2 };

/* Runs tasks on libuv's threads, and children as processes. */
struct executor loop_executor(uv_loop_t *loop);
