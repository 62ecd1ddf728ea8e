#pragma once

#include <stdint.h>

#include "base/buffer.h"

/* False, with errno, if not everything could be written. */
bool io_write_all(int fd, const void *bytes, size_t length);

/* Appends up to the end of the file. False with errno, which is EFBIG past `limit` bytes. */
bool io_read_all(int fd, struct buffer *out, size_t limit);

bool io_read_file(const char *path, struct buffer *out, size_t limit, struct error *error);

/* Replaces the file whole or not at all. A device or a pipe is simply written to. */
bool io_write_file(const char *path, const void *bytes, size_t length, struct error *error);

/* The same in parts. After io_draft_begin() succeeds, either commit or discard. */
struct io_draft {
    const char *path;
    char *draft_path; /* NULL when writing straight to `path` */
    int fd;
};

/* `mode` is for a new file; one that is replaced keeps its own. */
bool io_draft_begin(struct io_draft *draft, const char *path, int mode, struct error *error);
bool io_draft_write(struct io_draft *draft, const void *bytes, size_t length, struct error *error);
bool io_draft_commit(struct io_draft *draft, bool sync, struct error *error);
void io_draft_discard(struct io_draft *draft);

/* A monotonic clock. */
uint64_t io_now_ms(void);
