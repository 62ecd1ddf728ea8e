#include "base/compare.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

/* Bytes of a long line that are quoted before the difference. */
enum { QUOTED_BEFORE = 60 };

static bool is_space(char byte)
{
    return isspace((unsigned char)byte);
}

static bool continues_character(char byte)
{
    return (byte & 0xC0) == 0x80;
}

static struct slice trim_end(struct slice text)
{
    while (text.length > 0 && is_space(text.bytes[text.length - 1]))
        text.length--;
    return text;
}

static struct slice take(struct slice *rest, size_t length)
{
    struct slice taken = {rest->bytes, length};
    if (length > 0)
        *rest = (struct slice){rest->bytes + length, rest->length - length};
    return taken;
}

struct slice compare_take_line(struct slice *rest)
{
    const char *end = rest->length ? memchr(rest->bytes, '\n', rest->length) : NULL;
    return trim_end(take(rest, end ? (size_t)(end - rest->bytes) + 1 : rest->length));
}

struct slice compare_take_token(struct slice *rest)
{
    size_t length = 0;
    while (rest->length > 0 && is_space(rest->bytes[0]))
        take(rest, 1);
    while (length < rest->length && !is_space(rest->bytes[length]))
        length++;
    return take(rest, length);
}

static size_t shared_length(struct slice a, struct slice b)
{
    size_t length = 0;
    while (length < a.length && length < b.length && a.bytes[length] == b.bytes[length])
        length++;
    return length;
}

static bool is_same(struct slice a, struct slice b)
{
    return a.length == b.length && shared_length(a, b) == a.length;
}

static void quote(char out[COMPARE_QUOTE_SIZE], struct slice text, size_t shared)
{
    size_t start = shared > QUOTED_BEFORE ? shared - QUOTED_BEFORE : 0, marked = start ? 3 : 0;
    while (start > 0 && continues_character(text.bytes[start]))
        start--;
    take(&text, start);
    memset(out, '.', marked);
    text_clean(out + marked, COMPARE_QUOTE_SIZE - marked, text.length ? text.bytes : "",
               text.length);
}

static void quote_both(struct difference *difference, struct slice expected, struct slice found)
{
    size_t shared = shared_length(expected, found);
    quote(difference->expected, expected, shared);
    quote(difference->found, found, shared);
}

static size_t column_of(struct slice expected, struct slice found)
{
    size_t shared = shared_length(expected, found), column = 1;
    for (size_t i = 1; i <= shared; i++)
        column += i == found.length || !continues_character(found.bytes[i]);
    return column;
}

bool compare_exact(struct slice expected, struct slice output, struct difference *difference)
{
    expected = trim_end(expected);
    output = trim_end(output);
    for (uint64_t line = 1; expected.length > 0 || output.length > 0; line++) {
        bool expected_ended = !expected.length, output_ended = !output.length;
        struct slice wanted = compare_take_line(&expected), found = compare_take_line(&output);
        if (is_same(wanted, found))
            continue;
        *difference = (struct difference){.line = line,
                                          .column = column_of(wanted, found),
                                          .expected_ended = expected_ended,
                                          .output_ended = output_ended};
        quote_both(difference, wanted, found);
        return false;
    }
    return true;
}

bool compare_tokens(struct slice expected, struct slice output, struct difference *difference)
{
    struct slice rest = trim_end(output), wanted, found;
    do {
        wanted = compare_take_token(&expected);
        found = compare_take_token(&rest);
    } while (wanted.length > 0 && is_same(wanted, found));
    if (is_same(wanted, found))
        return true;
    *difference = (struct difference){
        .line = 1, .expected_ended = !wanted.length, .output_ended = !found.length};
    for (const char *at = output.bytes; at != found.bytes; at++)
        difference->line += *at == '\n';
    quote_both(difference, wanted, found);
    return false;
}

char *compare_describe(const struct difference *difference, char *out, size_t size)
{
    uintmax_t line = difference->line;
    const char *expected = difference->expected, *found = difference->found;
    if (difference->output_ended)
        return text_format(out, size, "The output ends too soon: `%s` should come next.", expected);
    if (difference->expected_ended)
        return text_format(out, size, "The output should end before `%s` on line %ju.", found,
                           line);
    if (!difference->column)
        return text_format(out, size, "Expected `%s`, but line %ju has `%s`.", expected, line,
                           found);
    if (!expected[0])
        return text_format(out, size, "Line %ju should be empty, but it is `%s`.", line, found);
    if (!found[0])
        return text_format(out, size, "Line %ju should be `%s`, but it is empty.", line, expected);
    return text_format(out, size,
                       "Line %ju should be `%s`, but it is `%s`. They differ at character %zu.",
                       line, expected, found, difference->column);
}
