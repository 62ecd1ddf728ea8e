#include "text/encoding.h"

#include <stdio.h>
#include <strings.h>
#ifndef HANOI_NO_ICONV
#include <dlfcn.h>
#include <iconv.h>
#include <uchardet.h>
#endif

#include "base/memory.h"
#include "base/text.h"

static const struct {
    const char *name;
    enum encoding_form form;
    const char *mark;
} unicode[] = {
    {"UTF-8", ENCODING_UTF8, "\xEF\xBB\xBF"},
    {"UTF-16LE", ENCODING_UTF16_LITTLE, "\xFF\xFE"},
    {"UTF-16BE", ENCODING_UTF16_BIG, "\xFE\xFF"},
    {"UTF8", ENCODING_UTF8},
    {"UTF-16", ENCODING_UTF16_LITTLE},
    {"UTF16", ENCODING_UTF16_LITTLE},
};

const char *const encoding_code_pages[] = {"CP1252", "CP1250", "CP1251",    "CP1253",
                                           "CP1254", "CP850",  "MACINTOSH", "GB18030",
                                           "BIG5",   "CP932",  "CP949",     NULL};

enum encoding_form encoding_form_of(const char *name)
{
    for (size_t i = 0; i < LENGTH_OF(unicode); i++)
        if (strcasecmp(name, unicode[i].name) == 0)
            return unicode[i].form;
    return ENCODING_LEGACY;
}

size_t encoding_mark_length(const char *bytes, size_t length)
{
    for (size_t i = 0; unicode[i].mark; i++) {
        size_t size = strlen(unicode[i].mark);
        if (length >= size && memcmp(bytes, unicode[i].mark, size) == 0)
            return size;
    }
    return 0;
}

/* UTF-16 without a mark is often valid UTF-8 too, and uchardet takes it for ASCII. */
static const char *find_utf16(const char *bytes, size_t length)
{
    if (encoding_mark_length(bytes, length) == 2)
        return bytes[0] == '\xFF' ? "UTF-16LE" : "UTF-16BE";
    size_t zeros[2] = {0, 0};
    for (size_t i = 0; i < length; i++)
        zeros[i % 2] += bytes[i] == 0;
    if (zeros[1] > length / 3 && zeros[0] < length / 16 + 1)
        return "UTF-16LE";
    return zeros[0] > length / 3 && zeros[1] < length / 16 + 1 ? "UTF-16BE" : NULL;
}

#ifndef HANOI_NO_ICONV

/* A character cut short, or a stray byte among many good ones, must not garble all the rest. */
static bool is_utf8(const char *bytes, size_t length)
{
    size_t good = 0, bad = 0;
    for (size_t at = 0; at < length;) {
        uint32_t code;
        size_t size = text_decode(bytes + at, length - at, &code);
        good += size > 1 ? size - 1 : 0;
        bad += size == 0 && at + 3 < length;
        at += size ? size : 1;
    }
    return good >= 3 * bad;
}

/* True if all that is not ASCII is GBK's symbols and its common characters. */
static bool is_common_gbk(const char *bytes, size_t length)
{
    const uint8_t *at = (const uint8_t *)bytes;
    for (size_t i = 0; i + 1 < length; i += at[i] < 0x80 ? 1 : 2)
        if (at[i] >= 0x80 && (at[i] < 0xA1 || at[i] > 0xD7 || at[i + 1] < 0xA1))
            return false;
    return true;
}

/*
 * iconv's SHIFT_JIS would turn a program's backslashes into yen signs. And uchardet needs several
 * different characters to tell an Asian encoding: with fewer it says nothing, or UTF-8, or a
 * Western page. Then a program would not compile, and "C←A" would be read backwards.
 */
static const char *correct_answer(const char *answer, const char *bytes, size_t length)
{
    if (strcmp(answer, "SHIFT_JIS") == 0)
        return "CP932";
    if (strstr(answer, "EUC") || strstr(answer, "UHC") || strstr(answer, "BIG5"))
        return answer;
    bool has_answer = answer[0] && strcmp(answer, "UTF-8") != 0;
    return has_answer && !is_common_gbk(bytes, length) ? answer : "GB18030";
}

#define FUNCTION(library, name) (__extension__(__typeof__(name) *) dlsym(library, #name))

/* Linking uchardet would load libstdc++ for every command. Without it, `name` stays as it is. */
static void ask_uchardet(const char *bytes, size_t length, char name[ENCODING_SIZE])
{
    void *library = dlopen("libuchardet.so.0", RTLD_LAZY);
    if (!library)
        return;
    uchardet_t detector = FUNCTION(library, uchardet_new)();
    FUNCTION(library, uchardet_handle_data)(detector, bytes, length);
    FUNCTION(library, uchardet_data_end)(detector);
    const char *answer =
        correct_answer(FUNCTION(library, uchardet_get_charset)(detector), bytes, length);
    snprintf(name, ENCODING_SIZE, "%s", answer);
    FUNCTION(library, uchardet_delete)(detector);
}

bool encoding_write(const char *name, const char *text, size_t length, struct buffer *out)
{
    iconv_t converter = iconv_open(name, "UTF-8");
    if ((intptr_t)converter == -1)
        return false;
    size_t room = 4 * length + 4;
    char *in = (char *)text, *end = buffer_reserve(out, room);
    bool written = length == 0 || iconv(converter, &in, &length, &end, &room) == 0;
    out->length = (size_t)(end - out->data);
    iconv_close(converter);
    return written;
}

#endif

const char *encoding_detect(const char *bytes, size_t length, char name[ENCODING_SIZE])
{
    const char *utf16 = find_utf16(bytes, length);
    snprintf(name, ENCODING_SIZE, "%s", utf16 ? utf16 : "UTF-8");
#ifndef HANOI_NO_ICONV
    if (!utf16 && !is_utf8(bytes, length))
        ask_uchardet(bytes, length, name);
#endif
    return name;
}
