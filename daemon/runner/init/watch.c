#include "init/watch.h"

#include <poll.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "init/usage.h"

/* A tmpfs limits its bytes but not its files, each of which takes the kernel's memory. */
enum { LOOK_EVERY_MS = 5, MAX_NEW_FILES = 1024, MAX_COMPILER_FILES = 32768 };

struct watch {
    const struct launch *launch;
    pid_t pid;
    clockid_t cpu_clock;
    uint64_t started_ms;
    struct usage_files files_before;
    struct outcome outcome; /* ENDING_EXITED until we end it ourselves */
};

static void note_memory(struct watch *watch, uint64_t kib)
{
    if (kib > watch->outcome.memory_kib)
        watch->outcome.memory_kib = kib;
}

static struct usage_files new_files(const struct watch *watch)
{
    if (!watch->launch->confined)
        return (struct usage_files){0};
    struct usage_files now = usage_files(), before = watch->files_before;
    return (struct usage_files){now.count - before.count,
                                now.kib > before.kib ? now.kib - before.kib : 0};
}

static enum ending check_totals(const struct watch *watch, struct usage_files files)
{
    const struct order *order = &watch->launch->order;
    if (watch->outcome.memory_kib > order->limits.memory_bytes / 1024)
        return ENDING_MEMORY_LIMIT;
    if (files.count > (order->kind == ORDER_COMPILE ? MAX_COMPILER_FILES : MAX_NEW_FILES))
        return ENDING_FILE_LIMIT;
    return watch->outcome.cpu_ms > order->limits.cpu_ms ? ENDING_CPU_LIMIT : ENDING_EXITED;
}

static enum ending look(struct watch *watch)
{
    const struct launch *launch = watch->launch;
    struct usage_files files = new_files(watch);
    uint64_t kib = launch->confined ? usage_sandbox_kib() : usage_process_kib(watch->pid);
    note_memory(watch, kib + (uint64_t)files.kib);
    watch->outcome.cpu_ms = usage_clock_ms(watch->cpu_clock);
    enum ending ending = check_totals(watch, files);
    bool late = usage_clock_ms(CLOCK_MONOTONIC) - watch->started_ms > launch->order.limits.wall_ms;
    return ending == ENDING_EXITED && late ? ENDING_WALL_LIMIT : ending;
}

/* It is not reaped yet, so that its number still names its group. */
static bool has_ended(pid_t pid)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) < 0 || info.si_pid == pid;
}

static void wait_for_end(struct watch *watch, int children)
{
    struct pollfd events[] = {{ORDER_FD_SOCKET, POLLIN, 0}, {children, POLLIN, 0}};
    struct signalfd_siginfo ignored;
    while (watch->outcome.ending == ENDING_EXITED) {
        poll(events, 2, LOOK_EVERY_MS);
        if (events[1].revents && read(children, &ignored, sizeof ignored) > 0 &&
            has_ended(watch->pid))
            return;
        watch->outcome.ending = events[0].revents ? ENDING_STOPPED : look(watch);
    }
}

/* Only as the first process of a namespace may we kill everything in sight. */
static int end_everything(const struct watch *watch, struct rusage *usage)
{
    bool alone = watch->launch->confined && getpid() == 1;
    int status = 0;
    kill(alone ? -1 : -watch->pid, SIGKILL);
    wait4(watch->pid, &status, 0, usage);
    while (alone && waitpid(-1, NULL, __WALL) > 0)
        continue;
    return status;
}

static uint64_t to_ms(struct timeval time)
{
    return (uint64_t)time.tv_sec * 1000 + (uint64_t)time.tv_usec / 1000;
}

static void settle(struct watch *watch, int status, const struct rusage *usage)
{
    struct outcome *outcome = &watch->outcome;
    struct usage_files files = new_files(watch);
    outcome->cpu_ms = to_ms(usage->ru_utime) + to_ms(usage->ru_stime);
    note_memory(watch, (uint64_t)usage->ru_maxrss + (uint64_t)files.kib);
    if (outcome->ending == ENDING_EXITED)
        outcome->ending = check_totals(watch, files);
    if (outcome->ending != ENDING_EXITED)
        return;
    outcome->ending = WIFSIGNALED(status) ? ENDING_SIGNALLED : ENDING_EXITED;
    outcome->code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
}

struct outcome watch_command(const struct launch *launch, int children)
{
    struct watch watch = {
        .launch = launch,
        .started_ms = usage_clock_ms(CLOCK_MONOTONIC),
        .files_before = launch->confined ? usage_files() : (struct usage_files){0},
    };
    watch.pid = launch_start(launch, &watch.outcome);
    if (watch.pid < 0)
        return watch.outcome;
    watch.outcome.code = clock_getcpuclockid(watch.pid, &watch.cpu_clock);
    if (watch.outcome.code)
        watch.outcome.ending = ENDING_BROKEN;
    wait_for_end(&watch, children);

    struct rusage usage = {0};
    int status = end_everything(&watch, &usage);
    settle(&watch, status, &usage);
    return watch.outcome;
}
