#include "sandbox/cpu_wait.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { START_SIZE = 128 };

/* Leaves "" if the thread is gone. */
static void read_start(pid_t pid, pid_t thread, const char *name, char start[START_SIZE])
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/task/%d/%s", pid, thread, name);
    FILE *file = fopen(path, "re");
    start[file ? fread(start, 1, START_SIZE - 1, file) : 0] = '\0';
    if (file)
        fclose(file);
}

/* schedstat is "RAN WAITED ...", in nanoseconds. */
uint64_t cpu_wait_ms(pid_t pid, pid_t thread)
{
    char times[START_SIZE];
    read_start(pid, thread, "schedstat", times);
    const char *waited = strchr(times, ' ');
    return waited ? strtoull(waited, NULL, 10) / 1000000 : 0;
}

/* stat is "ID (NAME) STATE ...", with any name. */
bool cpu_wait_is_ready(pid_t pid, pid_t thread)
{
    char status[START_SIZE];
    read_start(pid, thread, "stat", status);
    const char *name_end = strrchr(status, ')');
    return name_end && strncmp(name_end, ") R", 3) == 0;
}
