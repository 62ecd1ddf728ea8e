#include "cli/transcript_input.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "views/text/progress.h"

enum { READ_SIZE = 128 << 10, PIPE_SIZE = 1 << 20, PAUSE_MS = 100 };

static bool has_paused(int fd)
{
    struct pollfd watch = {.fd = fd, .events = POLLIN};
    return poll(&watch, 1, PAUSE_MS) == 0;
}

static bool feed(const struct transcript_input *input, int fd, struct progress *progress)
{
    char bytes[READ_SIZE];
    for (bool wanted = true; wanted && !(input->abandoned && *input->abandoned);) {
        ssize_t got = read(fd, bytes, sizeof bytes);
        if (got == 0 || (got < 0 && errno != EINTR))
            return got == 0;
        if (got < 0)
            continue;
        progress_add(progress, (uint64_t)got);
        wanted = transcript_feed(input->transcript, bytes, (size_t)got);
        if (wanted && input->on_pause && has_paused(fd)) {
            wanted = transcript_flush(input->transcript);
            input->on_pause(input->context);
        }
    }
    return true;
}

bool transcript_input_run(const struct transcript_input *input, struct error *error)
{
    bool is_stdin = !input->path || strcmp(input->path, "-") == 0;
    const char *name = is_stdin ? "the standard input" : input->path;
    int fd = is_stdin ? STDIN_FILENO : open(input->path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    if (fd < 0 || fstat(fd, &status) < 0)
        return error_from_errno(error, "cannot read %s", name);
    if (S_ISFIFO(status.st_mode))
        fcntl(fd, F_SETPIPE_SZ, PIPE_SIZE);

    struct progress progress;
    progress_init(&progress, "reading", PROGRESS_BYTES,
                  S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0);
    if (isatty(fd)) {
        progress.enabled = false;
        fputs("Type the moves; Ctrl-D ends them.\n", stderr);
    }
    bool whole = feed(input, fd, &progress) || error_from_errno(error, "cannot read %s", name);
    progress_clear(&progress);
    if (!is_stdin)
        close(fd);
    return whole;
}
