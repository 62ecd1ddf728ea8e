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

#include "init/scratch.h"
#include "init/watch.h"
#include "privilege.h"

static bool receive_order(struct launch *launch)
{
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof launch->fds)];
    struct msghdr message = {
        .msg_iov = &(struct iovec){&launch->order, sizeof launch->order},
        .msg_iovlen = 1,
        .msg_control = control,
        .msg_controllen = sizeof control,
    };
    if (recvmsg(ORDER_FD_SOCKET, &message, MSG_CMSG_CLOEXEC) != sizeof launch->order)
        return false;
    const struct cmsghdr *header = CMSG_FIRSTHDR(&message);
    if (!header || header->cmsg_len != CMSG_LEN(sizeof launch->fds))
        return launch->order.kind == ORDER_STOP;
    memcpy(launch->fds, CMSG_DATA(header), sizeof launch->fds);
    return true;
}

static bool send_outcome(struct outcome outcome)
{
    return send(ORDER_FD_SOCKET, &outcome, sizeof outcome, MSG_NOSIGNAL) == sizeof outcome;
}

static struct outcome broken(void)
{
    return (struct outcome){.ending = ENDING_BROKEN, .code = errno};
}

static struct outcome obey(const struct launch *launch, struct scratch *scratch, int children)
{
    if (!scratch_reset(scratch))
        return broken();
    struct outcome outcome = watch_command(launch, children);
    bool compiled =
        launch->order.kind == ORDER_COMPILE && outcome.ending == ENDING_EXITED && !outcome.code;
    return compiled && !scratch_keep(scratch) ? broken() : outcome;
}

static void serve(struct scratch *scratch, bool confined, int children)
{
    struct launch launch = {.confined = confined, .scratch = scratch};
    while (receive_order(&launch)) {
        if (launch.order.kind == ORDER_STOP)
            continue;
        struct outcome outcome = obey(&launch, scratch, children);
        for (int i = 0; i < ORDER_FD_COUNT; i++)
            close(launch.fds[i]);
        send_outcome(outcome);
    }
}

/* Blocks every signal, and returns a descriptor that tells of SIGCHLD. */
static int take_signals(void)
{
    sigset_t signals;
    sigfillset(&signals);
    sigprocmask(SIG_SETMASK, &signals, NULL);
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    return signalfd(-1, &signals, SFD_NONBLOCK | SFD_CLOEXEC);
}

/* Commands have our uid: were we dumpable, /proc would hand them our memory and descriptors. */
static bool protect_ourselves(void)
{
    umask(077);
    closefrom(ORDER_FD_FILTER + 1);
    for (int fd = ORDER_FD_SOCKET; fd <= ORDER_FD_FILTER; fd++)
        if (fcntl(fd, F_SETFD, FD_CLOEXEC) < 0)
            return false;
    return privilege_drop() && prctl(PR_SET_DUMPABLE, 0) == 0;
}

int main(int argc, char **argv)
{
    bool confined = argc == 2 && strcmp(argv[1], ORDER_CONFINED) == 0 && getpid() == 1;
    if (!confined && (argc != 2 || strcmp(argv[1], ORDER_UNCONFINED) != 0)) {
        fputs("hanoi-init is started by hanoi-runner; use `hanoi judge`\n", stderr);
        return 2;
    }
    struct scratch scratch = {0};
    int children = protect_ourselves() ? take_signals() : -1;
    bool ready = children >= 0 && scratch_init(&scratch, confined, ORDER_FD_ARCHIVE);
    if (send_outcome(ready ? (struct outcome){0} : broken()) && ready)
        serve(&scratch, confined, children);
    scratch_deinit(&scratch);
    return !ready;
}
