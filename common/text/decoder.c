#include "text/decoder.h"

#include <errno.h>
#include <stdlib.h>
#ifndef HANOI_NO_ICONV
#include <iconv.h>
#endif

#include "base/memory.h"
#include "base/text.h"

struct decoder {
    enum encoding_form form;
    void *converter;
    bool started;
    struct buffer input; /* between calls, the start of a character */
    struct buffer output;
};

static void put(struct decoder *decoder, uint32_t code)
{
    decoder->output.length += text_encode(code, buffer_reserve(&decoder->output, 4));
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

static void flush_converter(struct decoder *decoder)
{
    (void)decoder;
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

static void flush_converter(struct decoder *decoder)
{
    size_t room = 16;
    char *out = buffer_reserve(&decoder->output, room);
    iconv(decoder->converter, NULL, NULL, &out, &room);
    decoder->output.length = (size_t)(out - decoder->output.data);
}

#endif

struct decoder *decoder_new(const char *encoding, struct error *error)
{
    struct decoder *decoder = memory_new(1, sizeof *decoder);
    decoder->form = encoding_form_of(encoding);
    if (decoder->form != ENCODING_LEGACY || open_converter(decoder, encoding))
        return decoder;
    free(decoder);
    error_set(error, ERROR_USAGE, "unknown encoding '%s'", encoding);
    return NULL;
}

struct decoder *decoder_new_or_utf8(const char *encoding)
{
    struct error unknown;
    struct decoder *decoder = decoder_new(encoding, &unknown);
    return decoder ? decoder : decoder_new("UTF-8", &unknown);
}

void decoder_free(struct decoder *decoder)
{
    if (!decoder)
        return;
    if (decoder->form == ENCODING_LEGACY)
        close_converter(decoder);
    buffer_deinit(&decoder->input);
    buffer_deinit(&decoder->output);
    free(decoder);
}

static uint32_t unit_at(const struct decoder *decoder, size_t at)
{
    return encoding_unit_at(decoder->form, decoder->input.data + at);
}

static size_t run_utf16(struct decoder *decoder)
{
    enum { HIGH = 0xD800, LOW = 0xDC00, HALF = 0xFC00, SWAPPED_MARK = 0xFFFE };
    size_t at = 0, length = decoder->input.length;
    for (; at + 2 <= length; at += 2) {
        if (!decoder->started && unit_at(decoder, at) == SWAPPED_MARK)
            decoder->form =
                decoder->form == ENCODING_UTF16_BIG ? ENCODING_UTF16_LITTLE : ENCODING_UTF16_BIG;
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
    if (decoder->form == ENCODING_UTF8 || *length == 0)
        return bytes;
    buffer_append(&decoder->input, bytes, *length);
    decoder->output.length = 0;
    buffer_consume(&decoder->input,
                   decoder->form == ENCODING_LEGACY ? run_converter(decoder) : run_utf16(decoder));
    *length = decoder->output.length;
    return buffer_string(&decoder->output);
}

const char *decoder_finish(struct decoder *decoder, size_t *length)
{
    decoder->output.length = 0;
    if (decoder->form == ENCODING_LEGACY)
        flush_converter(decoder);
    *length = decoder->output.length;
    return buffer_string(&decoder->output);
}

void decoder_read(const char *encoding, const char *bytes, size_t length, struct buffer *text)
{
    char detected[ENCODING_SIZE];
    struct decoder *decoder =
        decoder_new_or_utf8(encoding ? encoding : encoding_detect(bytes, length, detected));
    bytes = decoder_convert(decoder, bytes, &length);
    size_t mark = encoding_mark_length(bytes, length);
    if (length > mark)
        buffer_append(text, bytes + mark, length - mark);
    bytes = decoder_finish(decoder, &length);
    buffer_append(text, bytes, length);
    decoder_free(decoder);
}
