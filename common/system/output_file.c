#include "system/output_file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "base/memory.h"
#include "system/io.h"
#include "system/paths.h"

#define ACCESS_LIST "system.posix_acl_access"

enum { START_BYTES = 4096, ACCESS_LIST_BYTES = 4096 };

static bool recognise_any(const char *start, size_t length)
{
    (void)start, (void)length;
    return true;
}

const struct output_file_kind output_file_edited = {.recognise = recognise_any};

static bool cannot_write(const char *path, struct error *error)
{
    return error_from_errno(error, "cannot write %s", path);
}

/* /dev/stdout is a regular file if the shell has redirected it. Returns its descriptor, or -1. */
static int find_standard_stream(const char *path, const struct stat *status)
{
    struct stat name, stream;
    if (lstat(path, &name) < 0 || !S_ISLNK(name.st_mode))
        return -1;
    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++)
        if (fstat(fd, &stream) == 0 && stream.st_dev == status->st_dev &&
            stream.st_ino == status->st_ino)
            return fd;
    return -1;
}

static bool is_stream(const char *path, const struct stat *status)
{
    return S_ISCHR(status->st_mode) || S_ISFIFO(status->st_mode) ||
           find_standard_stream(path, status) >= 0;
}

/* A daemon's database looks just like its backup, but is locked. */
static bool is_locked(int fd)
{
    struct flock lock = {.l_type = F_RDLCK};
    return fcntl(fd, F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

static bool check_contents(int fd, const char *path, const struct output_file_kind *kind,
                           struct error *error)
{
    char start[START_BYTES + 1] = "";
    ssize_t length = read(fd, start, START_BYTES);
    if (length < 0)
        return cannot_write(path, error);
    if (length > 0 && !kind->recognise(start, (size_t)length))
        return error_set(error, ERROR_USAGE,
                         "%s is not %s, so it was not replaced; give the name of a new file", path,
                         kind->noun);
    return !is_locked(fd) ||
           error_set(error, "in-use", "another program is using %s, so it was not replaced", path);
}

bool output_file_check(const char *path, const struct output_file_kind *kind, struct error *error)
{
    struct stat old;
    if (stat(path, &old) < 0 || is_stream(path, &old))
        return true;
    if (!kind->recognise)
        return error_set(error, "exists", "%s exists already", path);
    /* Opened for writing too, since rename() would not ask whether we may. */
    int fd = open(path, O_RDWR | O_CLOEXEC);
    if (fd < 0)
        return cannot_write(path, error);
    bool replaceable = S_ISREG(old.st_mode)
                           ? check_contents(fd, path, kind, error)
                           : error_set(error, ERROR_USAGE, "%s is not a file", path);
    close(fd);
    return replaceable;
}

/* Takes over `target`. The draft's name is short, since the target's may be the longest allowed. */
static bool open_draft(struct output_file *file, char *target, mode_t mode)
{
    file->target = target;
    if (!target)
        return false;
    const char *slash = strrchr(target, '/');
    char *draft = memory_printf("%.*s.hanoi-%d-%jx.part", slash ? (int)(slash + 1 - target) : 0,
                                target, getpid(), (uintmax_t)io_now_ms());
    file->fd = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (file->fd >= 0)
        file->draft = draft;
    else
        free(draft);
    return file->fd >= 0;
}

/* Only root can give a file away. If the group changes too, the new one must gain nothing. */
static void copy_permissions(const struct output_file *file, const struct stat *old)
{
    bool same_group = fchown(file->fd, old->st_uid, old->st_gid) == 0 ||
                      fchown(file->fd, (uid_t)-1, old->st_gid) == 0;
    char list[ACCESS_LIST_BYTES];
    ssize_t length = getxattr(file->target, ACCESS_LIST, list, sizeof list);
    if (length > 0)
        fsetxattr(file->fd, ACCESS_LIST, list, (size_t)length, 0);
    else
        fremovexattr(file->fd, ACCESS_LIST);
    /* This fails on a disk that has no permissions, such as a USB stick. */
    fchmod(file->fd, old->st_mode & (same_group ? 0777 : 0707));
}

static bool open_replacement(struct output_file *file, const struct output_file_kind *kind,
                             const struct stat *old)
{
    file->must_sync = true;
    if (!open_draft(file, realpath(file->path, NULL), 0600))
        return false;
    if (!kind->secret)
        copy_permissions(file, old);
    return true;
}

static bool open_new(struct output_file *file, const struct output_file_kind *kind)
{
    file->must_sync = kind->secret;
    mode_t mode = (kind->executable ? 0777 : 0666) & (kind->secret ? 0700 : 0777);
    return open_draft(file, memory_strdup(file->path), mode);
}

static bool open_stream(struct output_file *file, const struct stat *status)
{
    int standard = find_standard_stream(file->path, status);
    fflush(stdout);
    file->fd = standard >= 0 ? fcntl(standard, F_DUPFD_CLOEXEC, 0)
                             : open(file->path, O_WRONLY | O_CLOEXEC);
    return file->fd >= 0;
}

static bool open_any(struct output_file *file, const struct output_file_kind *kind)
{
    struct stat old;
    if (lstat(file->path, &old) < 0)
        return errno == ENOENT && open_new(file, kind);
    if (stat(file->path, &old) < 0)
        return false;
    return is_stream(file->path, &old) ? open_stream(file, &old)
                                       : open_replacement(file, kind, &old);
}

bool output_file_init(struct output_file *file, const char *path,
                      const struct output_file_kind *kind, struct error *error)
{
    *file = (struct output_file){.path = path, .fd = -1};
    return output_file_check(path, kind, error) &&
           (open_any(file, kind) || cannot_write(path, error));
}

bool output_file_append(struct output_file *file, const void *bytes, size_t length,
                        struct error *error)
{
    return io_write_all(file->fd, bytes, length) || cannot_write(file->path, error);
}

bool output_file_commit(struct output_file *file, struct error *error)
{
    if (file->must_sync && fsync(file->fd) < 0)
        return cannot_write(file->path, error);
    bool closed = close(file->fd) == 0;
    file->fd = -1;
    if (!closed || (file->draft && rename(file->draft, file->target) < 0))
        return cannot_write(file->path, error);
    free(file->draft);
    file->draft = NULL;
    return true;
}

void output_file_deinit(struct output_file *file)
{
    if (file->fd >= 0)
        close(file->fd);
    if (file->draft)
        unlink(file->draft);
    free(file->draft);
    free(file->target);
}

bool output_file_write(const char *path, const struct output_file_kind *kind, const void *bytes,
                       size_t length, struct error *error)
{
    SCOPED(output_file) file;
    return output_file_init(&file, path, kind, error) &&
           output_file_append(&file, bytes, length, error) && output_file_commit(&file, error);
}

bool output_file_check_folder(const char *folder, struct error *error)
{
    DIR *directory = opendir(folder);
    if (!directory)
        return (errno == ENOENT && folder[0]) || error_from_errno(error, "cannot use '%s'", folder);
    bool empty = true;
    for (const struct dirent *entry; empty && (entry = readdir(directory));)
        empty = strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0;
    closedir(directory);
    return empty ||
           error_set(error, "exists", "%s is not empty; remove it, or name a new folder", folder);
}

bool output_file_add(const char *folder, const char *name, bool executable, const void *bytes,
                     size_t length, struct error *error)
{
    char *path = memory_printf("%s/%s", folder, name);
    bool written = paths_make_parents(path, 0777, error) &&
                   output_file_write(path, &(struct output_file_kind){.executable = executable},
                                     bytes, length, error);
    free(path);
    return written;
}
