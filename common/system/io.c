#include "system/io.h"

#include <errno.h>
#include <fcntl.h>
#include <time.h>
#include <unistd.h>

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

uint64_t io_now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}
