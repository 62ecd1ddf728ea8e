#include "base/compare.h"

#include <string.h>

#include "base/text.h"

/* Bytes of a long line that are quoted before the difference. */
enum { QUOTED_BEFORE = 60 };

static void quote(char out[COMPARE_QUOTE_SIZE], struct slice text, size_t shared)
{
    size_t start = shared > QUOTED_BEFORE ? shared - QUOTED_BEFORE : 0, marked = start ? 3 : 0;
    while (start > 0 && text_is_continuation(text.bytes[start]))
        start--;
    slice_take(&text, start);
    memset(out, '.', marked);
    text_clean(out + marked, COMPARE_QUOTE_SIZE - marked, text.length ? text.bytes : "",
               text.length);
}

static void quote_both(struct difference *difference, struct slice expected, struct slice found)
{
    size_t shared = slice_shared_length(expected, found);
    quote(difference->expected, expected, shared);
    quote(difference->found, found, shared);
}

static size_t column_of(struct slice expected, struct slice found)
{
    size_t shared = slice_shared_length(expected, found), column = 1;
    for (size_t i = 1; i <= shared; i++)
        column += i == found.length || !text_is_continuation(found.bytes[i]);
    return column;
}

bool compare_exact(struct slice expected, struct slice output, struct difference *difference)
{
    expected = slice_trim_end(expected);
    output = slice_trim_end(output);
    for (uint64_t line = 1; expected.length > 0 || output.length > 0; line++) {
        bool expected_ended = !expected.length, output_ended = !output.length;
        struct slice wanted = slice_take_line(&expected), found = slice_take_line(&output);
        if (slice_equal(wanted, found))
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
    struct slice rest = slice_trim_end(output), wanted, found;
    do {
        wanted = slice_take_token(&expected);
        found = slice_take_token(&rest);
    } while (wanted.length > 0 && slice_equal(wanted, found));
    if (slice_equal(wanted, found))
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
