#include "base/slice.h"

#include <ctype.h>
#include <string.h>

static bool is_space(char byte)
{
    return isspace((unsigned char)byte);
}

struct slice slice_of(const char *text)
{
    return (struct slice){text, strlen(text)};
}

struct slice slice_of_buffer(const struct buffer *buffer)
{
    return (struct slice){buffer->data, buffer->length};
}

size_t slice_shared_length(struct slice a, struct slice b)
{
    size_t length = 0;
    while (length < a.length && length < b.length && a.bytes[length] == b.bytes[length])
        length++;
    return length;
}

bool slice_equal(struct slice a, struct slice b)
{
    return a.length == b.length && slice_shared_length(a, b) == a.length;
}

bool slice_starts_with(struct slice text, const char *prefix)
{
    return slice_shared_length(text, slice_of(prefix)) == strlen(prefix);
}

static struct slice trim_start(struct slice text)
{
    while (text.length > 0 && is_space(text.bytes[0]))
        slice_take(&text, 1);
    return text;
}

struct slice slice_trim_end(struct slice text)
{
    while (text.length > 0 && is_space(text.bytes[text.length - 1]))
        text.length--;
    return text;
}

struct slice slice_trim(struct slice text)
{
    return trim_start(slice_trim_end(text));
}

bool slice_is_blank(struct slice text)
{
    return slice_trim_end(text).length == 0;
}

struct slice slice_take(struct slice *rest, size_t length)
{
    struct slice taken = {rest->bytes, length};
    if (length > 0)
        *rest = (struct slice){rest->bytes + length, rest->length - length};
    return taken;
}

struct slice slice_take_line(struct slice *rest)
{
    const char *end = rest->length ? memchr(rest->bytes, '\n', rest->length) : NULL;
    return slice_trim_end(slice_take(rest, end ? (size_t)(end - rest->bytes) + 1 : rest->length));
}

struct slice slice_take_token(struct slice *rest)
{
    size_t length = 0;
    *rest = trim_start(*rest);
    while (length < rest->length && !is_space(rest->bytes[length]))
        length++;
    return slice_take(rest, length);
}

size_t slice_count_tokens(struct slice text)
{
    size_t count = 0;
    while (slice_take_token(&text).length)
        count++;
    return count;
}
