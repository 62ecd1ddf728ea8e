#include "sandbox/init/usage.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>
#include <time.h>

#include "sandbox/init_protocol.h"

uint64_t usage_clock_ms(clockid_t clock)
{
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return (uint64_t)time.tv_sec * 1000 + (uint64_t)time.tv_nsec / 1000000;
}

/* The next process or thread in a directory of /proc, or 0. */
static pid_t next_id(DIR *directory)
{
    for (const struct dirent *entry; (entry = readdir(directory));) {
        long id = strtol(entry->d_name, NULL, 10);
        if (id > 0)
            return (pid_t)id;
    }
    return 0;
}

static uint64_t thread_kib(pid_t pid, pid_t thread)
{
    static const char *const fields[] = {"VmRSS:", "VmPTE:", "VmSwap:", NULL};
    char line[256];
    snprintf(line, sizeof line, "/proc/%d/task/%d/status", pid, thread);
    FILE *status = fopen(line, "re");
    if (!status)
        return 0;
    uint64_t kib = 0;
    while (fgets(line, sizeof line, status))
        for (const char *const *field = fields; *field; field++)
            if (strncmp(line, *field, strlen(*field)) == 0)
                kib += strtoull(line + strlen(*field), NULL, 10);
    fclose(status);
    return kib;
}

/* Any live thread shows the whole process, but the first may have ended before the others. */
uint64_t usage_process_kib(pid_t pid)
{
    char path[32];
    snprintf(path, sizeof path, "/proc/%d/task", pid);
    DIR *threads = opendir(path);
    if (!threads)
        return 0;
    uint64_t kib = 0;
    for (pid_t thread; !kib && (thread = next_id(threads));)
        kib = thread_kib(pid, thread);
    closedir(threads);
    return kib;
}

uint64_t usage_sandbox_kib(void)
{
    DIR *processes = opendir("/proc");
    if (!processes)
        return 0;
    uint64_t kib = 0;
    for (pid_t pid; (pid = next_id(processes));)
        kib += pid == 1 ? 0 : usage_process_kib(pid);
    closedir(processes);
    return kib;
}

static void add_files(struct usage_files *files, const char *path)
{
    struct statvfs system;
    if (statvfs(path, &system) < 0)
        return;
    files->count += (int64_t)(system.f_files - system.f_ffree);
    files->kib += (int64_t)((system.f_blocks - system.f_bfree) * system.f_frsize / 1024);
}

struct usage_files usage_files(void)
{
    struct usage_files files = {0};
    add_files(&files, SANDBOX_WORK);
    add_files(&files, SANDBOX_TEMPORARY);
    return files;
}
