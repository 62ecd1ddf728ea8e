/*
 * Preloaded into the daemon by the tests, to make its disk and its users misbehave.
 *
 *   SABOTEUR_SYNCS=FILE   every sync fails while FILE exists
 *   SABOTEUR_WRITE=N      the Nth write to the database stops halfway, and the process is killed
 *   SABOTEUR_HOLD=FILE    while FILE exists, every sync and every look-up of a user or a group adds
 *                         a line to it: its name, and "loop" or "thread"
 *   SABOTEUR_WAIT=NAME    and those with this name wait until FILE is gone
 */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <pwd.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The daemon's children are left in peace. */
__attribute__((constructor)) static void stay_here(void)
{
    unsetenv("LD_PRELOAD");
}

static void hold(const char *name)
{
    const char *path = getenv("SABOTEUR_HOLD");
    int fd = path ? open(path, O_WRONLY | O_APPEND | O_CLOEXEC) : -1;
    if (fd < 0)
        return;
    dprintf(fd, "%s %s\n", name, gettid() == getpid() ? "loop" : "thread");
    close(fd);
    const char *waiting = getenv("SABOTEUR_WAIT");
    while (waiting && strcmp(waiting, name) == 0 && access(path, F_OK) == 0)
        usleep(1000);
}

#define HELD(result, name, parameter_type, parameter) \
    result name(parameter_type parameter)             \
    {                                                 \
        result (*real)(parameter_type);               \
        *(void **)&real = dlsym(RTLD_NEXT, #name);    \
        hold(#name);                                  \
        return real(parameter);                       \
    }

/* NOLINTBEGIN(bugprone-macro-parentheses) */
HELD(struct passwd *, getpwuid, uid_t, uid)
HELD(struct passwd *, getpwnam, const char *, name)
HELD(struct group *, getgrnam, const char *, name)
/* NOLINTEND(bugprone-macro-parentheses) */

static int sync_by(long call, int fd)
{
    hold("sync");
    const char *signal_file = getenv("SABOTEUR_SYNCS");
    if (!signal_file || access(signal_file, F_OK) < 0)
        return (int)syscall(call, fd);
    errno = EIO;
    return -1;
}

int fsync(int fd)
{
    return sync_by(SYS_fsync, fd);
}

int fdatasync(int fildes)
{
    return sync_by(SYS_fdatasync, fildes);
}

ssize_t pwrite64(int fd, const void *buf, size_t n, off64_t offset)
{
    static long writes;
    const char *fatal = getenv("SABOTEUR_WRITE");
    bool dies = fatal && ++writes == strtol(fatal, NULL, 10);
    ssize_t written = lseek64(fd, offset, SEEK_SET) < 0 ? -1 : write(fd, buf, dies ? n / 2 : n);
    if (dies)
        raise(SIGKILL);
    return written;
}
