#pragma once

#include <stddef.h>
#include <string.h>

#include "base/error.h"

/* A growing run of bytes. All zeros is an empty buffer. */
struct buffer {
    char *data;
    size_t length;
    size_t capacity;
};

/* Frees the bytes and leaves an empty buffer. */
void buffer_deinit(struct buffer *buffer);

/* For buffer_reserve(), which is inline because a reply is built from many tiny pieces. */
void buffer_grow(struct buffer *buffer, size_t capacity);

/* Returns room for `extra` bytes after the end. Add what was written to `length`. */
static inline char *buffer_reserve(struct buffer *buffer, size_t extra)
{
    if (!buffer->data || buffer->length + extra > buffer->capacity)
        buffer_grow(buffer, buffer->length + extra);
    return buffer->data + buffer->length;
}

static inline void buffer_append(struct buffer *buffer, const void *bytes, size_t length)
{
    if (length == 0)
        return;
    memcpy(buffer_reserve(buffer, length), bytes, length);
    buffer->length += length;
}

void buffer_append_string(struct buffer *buffer, const char *text);
void buffer_printf(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2);

/* Removes the first `length` bytes. */
void buffer_consume(struct buffer *buffer, size_t length);

/* The bytes with a NUL after them, valid until the buffer next changes. */
char *buffer_string(struct buffer *buffer);
