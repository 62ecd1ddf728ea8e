/*
 * hanoi-init is the first process in the sandbox, and runs a job's commands one at a time.
 *
 * Seen from outside, bubblewrap hides a command's signal, time and memory, so they are measured
 * here. One sandbox serves a whole job because no process or file outlasts a command. The kernel
 * keeps a namespace's first process safe from signals, and ends the others with it. So the job
 * ends when the runner's socket closes, however the runner died.
 */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "sandbox/init/monitor.h"
#include "sandbox/init/scratch.h"
#include "sandbox/privilege.h"

static bool receive_request(struct launch *launch)
{
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof launch->fds)];
    struct msghdr message = {
        .msg_iov = &(struct iovec){&launch->request, sizeof launch->request},
        .msg_iovlen = 1,
        .msg_control = control,
        .msg_controllen = sizeof control,
    };
    if (recvmsg(INIT_FD_SOCKET, &message, MSG_CMSG_CLOEXEC) != sizeof launch->request)
        return false;
    const struct cmsghdr *header = CMSG_FIRSTHDR(&message);
    if (!header || header->cmsg_len != CMSG_LEN(sizeof launch->fds))
        return launch->request.kind == INIT_STOP;
    memcpy(launch->fds, CMSG_DATA(header), sizeof launch->fds);
    return true;
}

static bool send_end(struct process_end end)
{
    return send(INIT_FD_SOCKET, &end, sizeof end, MSG_NOSIGNAL) == sizeof end;
}

static struct process_end broken(void)
{
    return (struct process_end){.cause = END_BROKEN, .code = errno};
}

static struct process_end run_request(const struct launch *launch, struct scratch *scratch,
                                      int children)
{
    if (!scratch_reset(scratch, launch->request.kind == INIT_COMPILE))
        return broken();
    struct process_end end = monitor_process(launch, children);
    bool compiled = launch->request.kind == INIT_COMPILE && end.cause == END_EXITED && !end.code;
    return compiled && !scratch_keep(scratch) ? broken() : end;
}

static void serve(struct scratch *scratch, bool confined, int children)
{
    struct launch launch = {.confined = confined, .scratch = scratch};
    while (receive_request(&launch)) {
        if (launch.request.kind == INIT_STOP)
            continue;
        struct process_end end = run_request(&launch, scratch, children);
        for (int i = 0; i < PROCESS_FD_COUNT; i++)
            close(launch.fds[i]);
        send_end(end);
    }
}

/* Blocks every signal, and resets it for the commands. Returns a descriptor for SIGCHLD. */
static int take_signals(void)
{
    sigset_t signals;
    sigfillset(&signals);
    sigprocmask(SIG_SETMASK, &signals, NULL);
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    return signalfd(-1, &signals, SFD_NONBLOCK | SFD_CLOEXEC);
}

/* Commands have our uid: were we dumpable, /proc would hand them our memory and descriptors. */
static bool protect_ourselves(void)
{
    umask(077);
    closefrom(INIT_FD_FILTER + 1);
    for (int fd = INIT_FD_SOCKET; fd <= INIT_FD_FILTER; fd++)
        if (fcntl(fd, F_SETFD, FD_CLOEXEC) < 0)
            return false;
    return privilege_drop() && prctl(PR_SET_DUMPABLE, 0) == 0;
}

int main(int argc, char **argv)
{
    bool confined = argc == 2 && strcmp(argv[1], INIT_CONFINED) == 0 && getpid() == 1;
    if (!confined && (argc != 2 || strcmp(argv[1], INIT_UNCONFINED) != 0)) {
        fputs("hanoi-init is started by hanoi-runner; use `hanoi judge`\n", stderr);
        return 2;
    }
    struct scratch scratch = {0};
    int children = protect_ourselves() ? take_signals() : -1;
    bool ready = children >= 0 && scratch_init(&scratch, confined, INIT_FD_ARCHIVE);
    if (send_end(ready ? (struct process_end){0} : broken()) && ready)
        serve(&scratch, confined, children);
    scratch_deinit(&scratch);
    return !ready;
}
