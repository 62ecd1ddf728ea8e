#include "sandbox/init/monitor.h"

#include <poll.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "sandbox/init/usage.h"

/* A tmpfs limits its bytes but not its files, each of which takes the kernel's memory. */
enum { LOOK_EVERY_MS = 5, MAX_NEW_FILES = 1024, MAX_COMPILER_FILES = 32768 };

struct monitor {
    const struct launch *launch;
    pid_t pid;
    clockid_t cpu_clock;
    uint64_t started_ms;
    struct usage_files files_before;
    struct process_end end; /* ENDING_EXITED until we end it ourselves */
};

static void note_memory(struct monitor *monitor, uint64_t kib)
{
    if (kib > monitor->end.memory_kib)
        monitor->end.memory_kib = kib;
}

static struct usage_files new_files(const struct monitor *monitor)
{
    if (!monitor->launch->confined)
        return (struct usage_files){0};
    struct usage_files now = usage_files(), before = monitor->files_before;
    return (struct usage_files){now.count - before.count,
                                now.kib > before.kib ? now.kib - before.kib : 0};
}

static enum ending check_totals(const struct monitor *monitor, struct usage_files files)
{
    const struct init_request *request = &monitor->launch->request;
    if (monitor->end.memory_kib > request->limits.memory_bytes / 1024)
        return ENDING_MEMORY_LIMIT;
    if (files.count > (request->kind == INIT_COMPILE ? MAX_COMPILER_FILES : MAX_NEW_FILES))
        return ENDING_FILE_LIMIT;
    return monitor->end.cpu_ms > request->limits.cpu_ms ? ENDING_CPU_LIMIT : ENDING_EXITED;
}

static enum ending look(struct monitor *monitor)
{
    const struct launch *launch = monitor->launch;
    struct usage_files files = new_files(monitor);
    uint64_t kib = launch->confined ? usage_sandbox_kib() : usage_process_kib(monitor->pid);
    note_memory(monitor, kib + (uint64_t)files.kib);
    monitor->end.cpu_ms = usage_clock_ms(monitor->cpu_clock);
    enum ending ending = check_totals(monitor, files);
    bool late =
        usage_clock_ms(CLOCK_MONOTONIC) - monitor->started_ms > launch->request.limits.wall_ms;
    return ending == ENDING_EXITED && late ? ENDING_WALL_LIMIT : ending;
}

/* It is not reaped yet, so that its number still names its group. */
static bool has_ended(pid_t pid)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) < 0 || info.si_pid == pid;
}

static void wait_for_end(struct monitor *monitor, int children)
{
    struct pollfd events[] = {{INIT_FD_SOCKET, POLLIN, 0}, {children, POLLIN, 0}};
    struct signalfd_siginfo ignored;
    while (monitor->end.ending == ENDING_EXITED) {
        poll(events, 2, LOOK_EVERY_MS);
        if (events[1].revents && read(children, &ignored, sizeof ignored) > 0 &&
            has_ended(monitor->pid))
            return;
        monitor->end.ending = events[0].revents ? ENDING_STOPPED : look(monitor);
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
    struct usage_files files = new_files(monitor);
    end->cpu_ms = to_ms(usage->ru_utime) + to_ms(usage->ru_stime);
    note_memory(monitor, (uint64_t)usage->ru_maxrss + (uint64_t)files.kib);
    if (end->ending == ENDING_EXITED)
        end->ending = check_totals(monitor, files);
    if (end->ending != ENDING_EXITED)
        return;
    end->ending = WIFSIGNALED(status) ? ENDING_SIGNALLED : ENDING_EXITED;
    end->code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
}

struct process_end monitor_process(const struct launch *launch, int children)
{
    struct monitor monitor = {
        .launch = launch,
        .started_ms = usage_clock_ms(CLOCK_MONOTONIC),
        .files_before = launch->confined ? usage_files() : (struct usage_files){0},
    };
    monitor.pid = launch_start(launch, &monitor.end);
    if (monitor.pid < 0)
        return monitor.end;
    monitor.end.code = clock_getcpuclockid(monitor.pid, &monitor.cpu_clock);
    if (monitor.end.code)
        monitor.end.ending = ENDING_BROKEN;
    wait_for_end(&monitor, children);

    struct rusage usage = {0};
    int status = end_everything(&monitor, &usage);
    settle(&monitor, status, &usage);
    return monitor.end;
}
