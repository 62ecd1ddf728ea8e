#pragma once

#include <stdbool.h>

#include "base/buffer.h"

/* Borrowed bytes, which need no NUL at their end. */
struct slice {
    const char *bytes;
    size_t length;
};

struct slice slice_of(const char *text);

/* Valid until the buffer next changes. */
struct slice slice_of_buffer(const struct buffer *buffer);

/* How many bytes both start with. */
size_t slice_shared_length(struct slice a, struct slice b);

bool slice_equal(struct slice a, struct slice b);
bool slice_starts_with(struct slice text, const char *prefix);

/* Without the white space at its end. */
struct slice slice_trim_end(struct slice text);

/* Without the white space at both ends. */
struct slice slice_trim(struct slice text);

/* Whether it is empty, or all white space. */
bool slice_is_blank(struct slice text);

/* Takes the first `length` bytes from `rest`, which must have them. */
struct slice slice_take(struct slice *rest, size_t length);

/* Takes the next line, without the white space at its end. */
struct slice slice_take_line(struct slice *rest);

/* Takes the next token, which white space ends. It is empty if there is none. */
struct slice slice_take_token(struct slice *rest);

size_t slice_count_tokens(struct slice text);
