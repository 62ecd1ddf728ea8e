#pragma once

#include <stdint.h>
#include <time.h>

/*
 * The only place where the daemon reads the time. The methods' library leaves clock.c out, so that
 * a test can link a clock of its own.
 */

/* The time of day. */
struct timespec clock_read(void);

/* The same in whole seconds. */
static inline int64_t clock_now(void)
{
    return clock_read().tv_sec;
}

/* For delays: it never goes back, and moves in steps of a few milliseconds. */
uint64_t clock_steady_ms(void);
