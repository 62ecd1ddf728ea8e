#include "sandbox/init/monitor.h"

#include <dirent.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "sandbox/cpu_wait.h"

/* A tmpfs limits its bytes but not its files, each of which takes the kernel's memory. */
enum { MAX_NEW_FILES = 1024, MAX_COMPILER_FILES = 32768 };

/* A thread fills about 1.6 MiB of new memory in a millisecond. */
enum { SHORTEST_PAUSE_MS = 5, LONGEST_PAUSE_MS = 30, FILLED_KIB_PER_MS = 4096 };

/* After this many times the wall limit, we stop waiting for a processor to come free. */
enum { MOST_WALL_LIMITS = 10 };

struct file_usage {
    int64_t count;
    int64_t kib;
};

struct monitor {
    const struct launch *launch;
    pid_t pid;
    clockid_t cpu_clock;
    uint64_t started_ms;
    uint64_t waited_ms; /* for a processor, by the thread that has waited longest */
    struct file_usage files_before;
    struct process_end end; /* END_EXITED until we end it ourselves */
};

static uint64_t clock_ms(clockid_t clock)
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

/* Resident and swapped pages, and the tables that map them. What cannot be read counts as 0. */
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

static DIR *open_threads(pid_t pid)
{
    char path[32];
    snprintf(path, sizeof path, "/proc/%d/task", pid);
    return opendir(path);
}

/* Any live thread shows the whole process, but the first may have ended before the others. */
static uint64_t process_kib(pid_t pid)
{
    DIR *threads = open_threads(pid);
    if (!threads)
        return 0;
    uint64_t kib = 0;
    for (pid_t thread; !kib && (thread = next_id(threads));)
        kib = thread_kib(pid, thread);
    closedir(threads);
    return kib;
}

/* Of every process in the sandbox but its first. */
static uint64_t sandbox_kib(void)
{
    DIR *processes = opendir("/proc");
    if (!processes)
        return 0;
    uint64_t kib = 0;
    for (pid_t pid; (pid = next_id(processes));)
        kib += pid == 1 ? 0 : process_kib(pid);
    closedir(processes);
    return kib;
}

static void add_files(struct file_usage *files, const char *path)
{
    struct statvfs system;
    if (statvfs(path, &system) < 0)
        return;
    files->count += (int64_t)(system.f_files - system.f_ffree);
    files->kib += (int64_t)((system.f_blocks - system.f_bfree) * system.f_frsize / 1024);
}

/* What lies in the sandbox's two directories, whose files are memory too. */
static struct file_usage files_in_scratch(void)
{
    struct file_usage files = {0};
    add_files(&files, SANDBOX_WORK);
    add_files(&files, SANDBOX_TEMPORARY);
    return files;
}

static void note_memory(struct monitor *monitor, uint64_t kib)
{
    if (kib > monitor->end.memory_kib)
        monitor->end.memory_kib = kib;
}

static struct file_usage new_files(const struct monitor *monitor)
{
    if (!monitor->launch->confined)
        return (struct file_usage){0};
    struct file_usage now = files_in_scratch(), before = monitor->files_before;
    return (struct file_usage){now.count - before.count,
                               now.kib > before.kib ? now.kib - before.kib : 0};
}

static enum end_cause check_totals(const struct monitor *monitor, struct file_usage files)
{
    const struct init_request *request = &monitor->launch->request;
    if (monitor->end.memory_kib > request->limits.memory_bytes / 1024)
        return END_MEMORY_LIMIT;
    if (files.count > (request->kind == INIT_COMPILE ? MAX_COMPILER_FILES : MAX_NEW_FILES))
        return END_FILE_LIMIT;
    return monitor->end.cpu_ms > request->limits.cpu_ms ? END_CPU_LIMIT : END_EXITED;
}

/* Returns whether any of its threads is ready to run. */
static bool note_process_waits(struct monitor *monitor, pid_t pid)
{
    DIR *threads = open_threads(pid);
    if (!threads)
        return false;
    bool ready = false;
    for (pid_t thread; (thread = next_id(threads));) {
        uint64_t waited_ms = cpu_wait_ms(pid, thread);
        monitor->waited_ms = waited_ms > monitor->waited_ms ? waited_ms : monitor->waited_ms;
        ready |= cpu_wait_is_ready(pid, thread);
    }
    closedir(threads);
    return ready;
}

/* The same for a compiler's children too. */
static bool note_waits(struct monitor *monitor)
{
    DIR *processes = monitor->launch->confined ? opendir("/proc") : NULL;
    if (!processes)
        return note_process_waits(monitor, monitor->pid);
    bool ready = false;
    for (pid_t pid; (pid = next_id(processes));)
        ready |= pid != 1 && note_process_waits(monitor, pid);
    closedir(processes);
    return ready;
}

/*
 * Time spent waiting for a processor does not count. The kernel tells of a wait only once it is
 * over, so a program that is ready but has not run since the last look is given the doubt.
 */
static enum end_cause check_wall_time(struct monitor *monitor, bool has_run)
{
    uint64_t limit = monitor->launch->request.limits.wall_ms;
    uint64_t elapsed = clock_ms(CLOCK_MONOTONIC) - monitor->started_ms;
    if (elapsed <= limit + monitor->waited_ms)
        return END_EXITED;
    bool is_waiting = note_waits(monitor) && !has_run;
    if (!is_waiting && elapsed > limit + monitor->waited_ms)
        return END_WALL_LIMIT;
    return elapsed > MOST_WALL_LIMITS * limit ? END_HOST_BUSY : END_EXITED;
}

static enum end_cause look(struct monitor *monitor)
{
    const struct launch *launch = monitor->launch;
    struct file_usage files = new_files(monitor);
    uint64_t kib = launch->confined ? sandbox_kib() : process_kib(monitor->pid);
    note_memory(monitor, kib + (uint64_t)files.kib);
    uint64_t earlier_cpu_ms = monitor->end.cpu_ms;
    monitor->end.cpu_ms = clock_ms(monitor->cpu_clock);
    enum end_cause cause = check_totals(monitor, files);
    return cause == END_EXITED ? check_wall_time(monitor, monitor->end.cpu_ms > earlier_cpu_ms)
                               : cause;
}

/* It is not reaped yet, so that its number still names its group. */
static bool has_ended(pid_t pid)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) < 0 || info.si_pid == pid;
}

/* A look costs as much as a short test, so there are few while the memory limit is far away. */
static int pause_ms(const struct monitor *monitor)
{
    uint64_t room_kib =
        monitor->launch->request.limits.memory_bytes / 1024 - monitor->end.memory_kib;
    uint64_t ms = room_kib / FILLED_KIB_PER_MS;
    return ms < SHORTEST_PAUSE_MS  ? SHORTEST_PAUSE_MS
           : ms > LONGEST_PAUSE_MS ? LONGEST_PAUSE_MS
                                   : (int)ms;
}

static void wait_for_end(struct monitor *monitor, int children)
{
    struct pollfd events[] = {{INIT_FD_SOCKET, POLLIN, 0}, {children, POLLIN, 0}};
    struct signalfd_siginfo ignored;
    while (monitor->end.cause == END_EXITED) {
        poll(events, 2, pause_ms(monitor));
        if (events[1].revents && read(children, &ignored, sizeof ignored) > 0 &&
            has_ended(monitor->pid))
            return;
        monitor->end.cause = events[0].revents ? END_STOPPED : look(monitor);
    }
}

/* Only as the first process of a namespace may we kill everything in sight. */
static int end_everything(const struct monitor *monitor, struct rusage *usage)
{
    bool alone = monitor->launch->confined && getpid() == 1;
    int status = 0;
    kill(alone ? -1 : -monitor->pid, SIGKILL);
    wait4(monitor->pid, &status, 0, usage);
    while (alone && waitpid(-1, NULL, __WALL) > 0)
        continue;
    return status;
}

static uint64_t to_ms(struct timeval time)
{
    return (uint64_t)time.tv_sec * 1000 + (uint64_t)time.tv_usec / 1000;
}

static void settle(struct monitor *monitor, int status, const struct rusage *usage)
{
    struct process_end *end = &monitor->end;
    struct file_usage files = new_files(monitor);
    end->cpu_ms = to_ms(usage->ru_utime) + to_ms(usage->ru_stime);
    note_memory(monitor, (uint64_t)usage->ru_maxrss + (uint64_t)files.kib);
    if (end->cause == END_EXITED)
        end->cause = check_totals(monitor, files);
    if (end->cause != END_EXITED)
        return;
    end->cause = WIFSIGNALED(status) ? END_SIGNALLED : END_EXITED;
    end->code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
}

struct process_end monitor_process(const struct launch *launch, int children)
{
    struct monitor monitor = {
        .launch = launch,
        .started_ms = clock_ms(CLOCK_MONOTONIC),
        .files_before = launch->confined ? files_in_scratch() : (struct file_usage){0},
    };
    monitor.pid = launch_start(launch, &monitor.end);
    if (monitor.pid < 0)
        return monitor.end;
    monitor.end.code = clock_getcpuclockid(monitor.pid, &monitor.cpu_clock);
    if (monitor.end.code)
        monitor.end.cause = END_BROKEN;
    wait_for_end(&monitor, children);

    struct rusage usage = {0};
    int status = end_everything(&monitor, &usage);
    settle(&monitor, status, &usage);
    return monitor.end;
}
