#include "system/io.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/memory.h"

enum { READ_SIZE = 64 << 10 };

bool io_write_all(int fd, const void *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        ssize_t written = write(fd, (const char *)bytes + done, length - done);
        if (written < 0 && errno != EINTR)
            return false;
        done += written > 0 ? (size_t)written : 0;
    }
    return true;
}

bool io_read_all(int fd, struct buffer *out, size_t limit)
{
    for (size_t total = 0; total <= limit;) {
        ssize_t got = read(fd, buffer_reserve(out, READ_SIZE), READ_SIZE);
        if (got == 0)
            return true;
        if (got < 0 && errno != EINTR)
            return false;
        out->length += got > 0 ? (size_t)got : 0;
        total += got > 0 ? (size_t)got : 0;
    }
    errno = EFBIG;
    return false;
}

bool io_read_file(const char *path, struct buffer *out, size_t limit, struct error *error)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    bool whole = fd >= 0 && io_read_all(fd, out, limit);
    if (!whole && errno == EFBIG)
        error_set(error, "too-large", "%s is larger than the limit of %zu bytes", path, limit);
    else if (!whole)
        error_from_errno(error, "cannot read %s", path);
    if (fd >= 0)
        close(fd);
    return whole;
}

bool io_draft_begin(struct io_draft *draft, const char *path, int mode, struct error *error)
{
    struct stat old;
    bool exists = lstat(path, &old) == 0;
    *draft = (struct io_draft){.path = path};
    if (exists && !S_ISREG(old.st_mode)) {
        draft->fd = open(path, O_WRONLY | O_TRUNC | O_CLOEXEC);
    } else {
        draft->draft_path = memory_printf("%s.%d.part", path, getpid());
        draft->fd = open(draft->draft_path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                         exists ? (int)old.st_mode & 0777 : mode);
    }
    if (draft->fd >= 0)
        return true;
    error_from_errno(error, "cannot write %s", path);
    free(draft->draft_path);
    return false;
}

bool io_draft_write(struct io_draft *draft, const void *bytes, size_t length, struct error *error)
{
    return io_write_all(draft->fd, bytes, length) ||
           error_from_errno(error, "cannot write %s", draft->path);
}

bool io_draft_commit(struct io_draft *draft, bool sync, struct error *error)
{
    bool synced = !sync || !draft->draft_path || fsync(draft->fd) == 0;
    bool written = close(draft->fd) == 0 && synced &&
                   (!draft->draft_path || rename(draft->draft_path, draft->path) == 0);
    if (!written)
        error_from_errno(error, "cannot write %s", draft->path);
    if (!written && draft->draft_path)
        unlink(draft->draft_path);
    free(draft->draft_path);
    return written;
}

void io_draft_discard(struct io_draft *draft)
{
    close(draft->fd);
    if (draft->draft_path)
        unlink(draft->draft_path);
    free(draft->draft_path);
}

bool io_write_file(const char *path, const void *bytes, size_t length, struct error *error)
{
    struct io_draft draft;
    if (!io_draft_begin(&draft, path, 0666, error))
        return false;
    if (io_draft_write(&draft, bytes, length, error))
        return io_draft_commit(&draft, false, error);
    io_draft_discard(&draft);
    return false;
}

uint64_t io_now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}
