#include "host/clock.h"

struct timespec clock_read(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return now;
}

uint64_t clock_steady_ms(void)
{
    /* The coarse clock costs next to nothing, and we read it after every request. */
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    return 1000 * (uint64_t)now.tv_sec + (uint64_t)now.tv_nsec / 1000000;
}
