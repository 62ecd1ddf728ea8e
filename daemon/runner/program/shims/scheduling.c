/*
 * The sandbox refuses to change how a thread is scheduled. .NET 8 then gives up, and Mono prints a
 * warning among the program's output. With this preloaded they do not ask.
 */
#include <sys/types.h>

int sched_setaffinity(pid_t thread, size_t size, const void *processors)
{
    return 0;
}

int pthread_setschedparam(pthread_t thread, int policy, const void *priority)
{
    return 0;
}
