#include "host/clock.h"

#include "system/io.h"

struct timespec clock_read(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return now;
}

uint64_t clock_steady_ms(void)
{
    return io_now_ms();
}
