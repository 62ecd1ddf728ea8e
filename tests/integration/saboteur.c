/*
 * Preloaded into the daemon by the tests, to make its disk misbehave.
 *
 *   SABOTEUR_SYNCS=FILE   every sync fails while FILE exists
 *   SABOTEUR_WRITE=N      the Nth write to the database stops halfway, and the process is killed
 */
#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The daemon's children are left in peace. */
__attribute__((constructor)) static void stay_here(void)
{
    unsetenv("LD_PRELOAD");
}

static int sync_by(long call, int fd)
{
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
