#pragma once

#include <stddef.h>

#include "base/error.h"

/* A growing run of bytes. All zeros is an empty buffer. */
struct buffer {
    char *data;
    size_t length;
    size_t capacity;
};

/* Frees the bytes and leaves an empty buffer. */
void buffer_deinit(struct buffer *buffer);

/* Returns room for `extra` bytes after the end. Add what was written to `length`. */
char *buffer_reserve(struct buffer *buffer, size_t extra);

void buffer_append(struct buffer *buffer, const void *bytes, size_t length);
void buffer_append_string(struct buffer *buffer, const char *text);
void buffer_printf(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2);

/* Removes the first `length` bytes. */
void buffer_consume(struct buffer *buffer, size_t length);

/* The bytes with a NUL after them, valid until the buffer next changes. */
char *buffer_string(struct buffer *buffer);
