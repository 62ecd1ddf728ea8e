#pragma once

#include <stdint.h>

#include "base/buffer.h"

/* False, with errno, if not everything could be written. */
bool io_write_all(int fd, const void *bytes, size_t length);

/* Appends up to the end of the file. False with errno, which is EFBIG past `limit` bytes. */
bool io_read_all(int fd, struct buffer *out, size_t limit);

bool io_read_file(const char *path, struct buffer *out, size_t limit, struct error *error);

/* A monotonic clock. */
uint64_t io_now_ms(void);
