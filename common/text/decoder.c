#include "text/decoder.h"

#include <errno.h>
#include <stdlib.h>
#include <strings.h>
#ifndef HANOI_NO_ICONV
#include <iconv.h>
#endif

#include "base/memory.h"
#include "base/text.h"
#include "notation/scan/glyph.h"

enum scheme { SCHEME_UTF8, SCHEME_UTF16_LITTLE, SCHEME_UTF16_BIG, SCHEME_ICONV };

static const struct {
    const char *name;
    enum scheme scheme;
} built_in[] = {
    {"UTF-8", SCHEME_UTF8},
    {"UTF8", SCHEME_UTF8},
    {"UTF-16", SCHEME_UTF16_LITTLE},
    {"UTF16", SCHEME_UTF16_LITTLE},
    {"UTF-16LE", SCHEME_UTF16_LITTLE},
    {"UTF-16BE", SCHEME_UTF16_BIG},
};

struct decoder {
    enum scheme scheme;
    void *converter;
    bool started;
    struct buffer input; /* between calls, the start of a character */
    struct buffer output;
};

static void put(struct decoder *decoder, uint32_t code)
{
    decoder->output.length += glyph_encode(code, buffer_reserve(&decoder->output, 4));
}

#ifdef HANOI_NO_ICONV

static bool open_converter(struct decoder *decoder, const char *encoding)
{
    (void)decoder;
    (void)encoding;
    return false;
}

static void close_converter(struct decoder *decoder)
{
    (void)decoder;
}

static size_t run_converter(struct decoder *decoder)
{
    return decoder->input.length;
}

#else

static bool open_converter(struct decoder *decoder, const char *encoding)
{
    /* To iconv, no name means the locale's encoding. */
    if (!encoding[0] || encoding[0] == '/')
        return false;
    decoder->converter = iconv_open("UTF-8", encoding);
    return (intptr_t)decoder->converter != -1;
}

static void close_converter(struct decoder *decoder)
{
    iconv_close(decoder->converter);
}

static size_t run_converter(struct decoder *decoder)
{
    char *in = decoder->input.data;
    size_t left = decoder->input.length;
    while (left > 0) {
        size_t room = 4 * left + 16;
        char *out = buffer_reserve(&decoder->output, room);
        int problem = iconv(decoder->converter, &in, &left, &out, &room) == (size_t)-1 ? errno : 0;
        decoder->output.length = (size_t)(out - decoder->output.data);
        if (problem == EINVAL)
            break;
        if (problem == EILSEQ && left > 0) {
            put(decoder, TEXT_REPLACEMENT);
            in++;
            left--;
        }
    }
    return decoder->input.length - left;
}

#endif

struct decoder *decoder_new(const char *encoding, struct error *error)
{
    struct decoder *decoder = memory_new(1, sizeof *decoder);
    decoder->scheme = SCHEME_ICONV;
    for (size_t i = 0; i < LENGTH_OF(built_in); i++)
        if (strcasecmp(encoding, built_in[i].name) == 0)
            decoder->scheme = built_in[i].scheme;
    if (decoder->scheme != SCHEME_ICONV || open_converter(decoder, encoding))
        return decoder;
    free(decoder);
    error_set(error, ERROR_USAGE, "unknown encoding '%s'", encoding);
    return NULL;
}

void decoder_free(struct decoder *decoder)
{
    if (!decoder)
        return;
    if (decoder->scheme == SCHEME_ICONV)
        close_converter(decoder);
    buffer_deinit(&decoder->input);
    buffer_deinit(&decoder->output);
    free(decoder);
}

static uint32_t unit_at(const struct decoder *decoder, size_t at)
{
    const uint8_t *bytes = (const uint8_t *)decoder->input.data + at;
    bool big = decoder->scheme == SCHEME_UTF16_BIG;
    return (uint32_t)bytes[!big] << 8 | bytes[big];
}

static size_t run_utf16(struct decoder *decoder)
{
    enum { HIGH = 0xD800, LOW = 0xDC00, HALF = 0xFC00, SWAPPED_MARK = 0xFFFE };
    size_t at = 0, length = decoder->input.length;
    for (; at + 2 <= length; at += 2) {
        if (!decoder->started && unit_at(decoder, at) == SWAPPED_MARK)
            decoder->scheme =
                decoder->scheme == SCHEME_UTF16_BIG ? SCHEME_UTF16_LITTLE : SCHEME_UTF16_BIG;
        decoder->started = true;
        uint32_t code = unit_at(decoder, at);
        if ((code & HALF) == HIGH && at + 4 > length)
            break;
        if ((code & HALF) == HIGH && (unit_at(decoder, at + 2) & HALF) == LOW) {
            at += 2;
            code = 0x10000 + ((code - HIGH) << 10) + (unit_at(decoder, at) - LOW);
        } else if ((code & HALF) == HIGH || (code & HALF) == LOW) {
            code = TEXT_REPLACEMENT;
        }
        put(decoder, code);
    }
    return at;
}

const char *decoder_convert(struct decoder *decoder, const char *bytes, size_t *length)
{
    if (decoder->scheme == SCHEME_UTF8 || *length == 0)
        return bytes;
    buffer_append(&decoder->input, bytes, *length);
    decoder->output.length = 0;
    buffer_consume(&decoder->input,
                   decoder->scheme == SCHEME_ICONV ? run_converter(decoder) : run_utf16(decoder));
    *length = decoder->output.length;
    return buffer_string(&decoder->output);
}
