#include "host/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "system/io.h"
#include "system/paths.h"

/* Long enough for a predecessor that is already on its way out. */
enum { PATIENCE_MS = 500, RETRY_MS = 10 };

/* One that has lost its socket to us needs a second to notice, and then stops its runners. */
enum { HANDOVER_PATIENCE_MS = 10000 };

static int take(const char *path, const char *guarded, int patience_ms, struct error *error)
{
    int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600);
    if (fd < 0) {
        error_from_errno(error, "cannot use %s", guarded);
        return -1;
    }
    for (int waited = 0; flock(fd, LOCK_EX | LOCK_NB) < 0; waited += RETRY_MS) {
        if (errno == EWOULDBLOCK && waited < patience_ms) {
            usleep(RETRY_MS * 1000);
            continue;
        }
        if (errno == EWOULDBLOCK)
            error_set(error, "in-use", "another daemon is already using %s", guarded);
        else
            error_from_errno(error, "cannot lock %s", path);
        close(fd);
        return -1;
    }
    return fd;
}

int lock_take(const char *path, const char *guarded, struct error *error)
{
    return take(path, guarded, PATIENCE_MS, error);
}

static bool note_names(const char *path, const char *socket_path)
{
    SCOPED(buffer) note = {0};
    struct error ignored;
    return io_read_file(path, &note, PATH_MAX, &ignored) &&
           strcmp(buffer_string(&note), socket_path) == 0;
}

static bool make_private(const char *directory, struct error *error)
{
    struct stat status;
    if (stat(directory, &status) < 0)
        return error_from_errno(error, "cannot use the state directory %s", directory);
    /* A sticky directory such as /tmp is everyone's, and not ours to close. */
    if (status.st_mode & S_ISVTX)
        return error_set(
            error, "unsafe-directory",
            "the state directory %s is shared by all users: name a directory inside it", directory);
    if ((status.st_mode & 077) && chmod(directory, status.st_mode & 0700) < 0)
        return error_from_errno(error, "cannot make the state directory %s private", directory);
    return true;
}

int lock_state_directory(const char *directory, const char *socket_path, struct error *error)
{
    if (!paths_make_directories(directory, 0700, error) || !make_private(directory, error))
        return -1;
    char *path = memory_printf("%s/" PATHS_STATE_LOCK, directory);
    char *guarded = memory_printf("the state directory %s", directory);
    int fd = take(path, guarded, note_names(path, socket_path) ? HANDOVER_PATIENCE_MS : PATIENCE_MS,
                  error);
    /* The note is optional: on a full disk we start without it. */
    if (fd >= 0 && ftruncate(fd, 0) == 0)
        io_write_all(fd, socket_path, strlen(socket_path));
    free(path);
    free(guarded);
    return fd;
}
