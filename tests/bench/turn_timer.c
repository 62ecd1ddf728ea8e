/*
 * Preloaded into the daemon. It keeps, in the first 8 bytes of the file TURN_TIMER_FILE, the most
 * nanoseconds of processor time that the loop's thread has used between two waits for events.
 */
#include <dlfcn.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/mman.h>
#include <time.h>

/* The daemon's children are left in peace. */
__attribute__((constructor)) static void stay_here(void)
{
    unsetenv("LD_PRELOAD");
}

static volatile int64_t *map_record(void)
{
    const char *path = getenv("TURN_TIMER_FILE");
    int fd = path ? open(path, O_RDWR | O_CLOEXEC) : -1;
    void *record = mmap(NULL, sizeof(int64_t), PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    if (record == MAP_FAILED)
        abort();
    return record;
}

static void end_turn(void)
{
    static volatile int64_t *longest;
    static int64_t began;
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    int64_t now = used.tv_sec * INT64_C(1000000000) + used.tv_nsec;
    if (!longest)
        longest = map_record();
    else if (now - began > *longest)
        *longest = now - began;
    began = now;
}

int epoll_pwait(int epfd, struct epoll_event *events, int maxevents, int timeout,
                const sigset_t *ss)
{
    int (*real)(int, struct epoll_event *, int, int, const sigset_t *);
    *(void **)&real = dlsym(RTLD_NEXT, "epoll_pwait");
    end_turn();
    return real(epfd, events, maxevents, timeout, ss);
}

int epoll_wait(int epfd, struct epoll_event *events, int maxevents, int timeout)
{
    return epoll_pwait(epfd, events, maxevents, timeout, NULL);
}
