#include "base/text.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const char ellipsis[] = "\xE2\x80\xA6";
static const char replacement[] = "\xEF\xBF\xBD";

size_t text_decode(const char *bytes, size_t length, uint32_t *code)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    if (length == 0)
        return 0;
    uint8_t lead = (uint8_t)bytes[0];
    if (lead < 0x80) {
        *code = lead;
        return 1;
    }
    size_t size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC2 || lead > 0xF4 || size > length)
        return 0;
    uint32_t value = lead & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if (!text_is_continuation(bytes[i]))
            return 0;
        value = value << 6 | ((uint8_t)bytes[i] & 0x3F);
    }
    if (value < smallest[size] || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF))
        return 0;
    *code = value;
    return size;
}

size_t text_encode(uint32_t code, char bytes[4])
{
    static const uint8_t leads[] = {0, 0, 0xC0, 0xE0, 0xF0};
    size_t size = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = size - 1; i > 0; i--, code >>= 6)
        bytes[i] = (char)(0x80 | (code & 0x3F));
    bytes[0] = (char)(leads[size] | code);
    return size;
}

bool text_is_utf8(const char *bytes, size_t length)
{
    uint32_t code;
    for (size_t at = 0, size; at < length; at += size) {
        size = text_decode(bytes + at, length - at, &code);
        if (size == 0)
            return false;
    }
    return true;
}

bool text_drives_terminal(uint32_t code)
{
    return code < 0x20 || (code >= 0x7F && code <= 0x9F) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

static char *clean(char *out, size_t size, const char *bytes, size_t length, bool keep_lines)
{
    size_t used = 0, last_cut = 0;
    for (size_t at = 0; at < length;) {
        uint32_t code = 0;
        size_t taken = text_decode(bytes + at, length - at, &code), piece_size = taken;
        const char *piece = bytes + at;
        if (code == '\t' || code == '\r' || code == '\n') {
            piece = code == '\n' && keep_lines ? "\n" : " ";
        } else if (text_drives_terminal(code)) {
            piece = replacement;
            piece_size = sizeof replacement - 1;
        }
        if (used + sizeof ellipsis <= size)
            last_cut = used;
        if (used + piece_size >= size) {
            memcpy(out + last_cut, ellipsis, sizeof ellipsis);
            return out;
        }
        memcpy(out + used, piece, piece_size);
        used += piece_size;
        at += taken ? taken : 1;
    }
    out[used] = '\0';
    return out;
}

char *text_clean(char *out, size_t size, const char *bytes, size_t length)
{
    return clean(out, size, bytes, length, false);
}

char *text_clean_lines(char *out, size_t size, const char *bytes, size_t length)
{
    return clean(out, size, bytes, length, true);
}

char *text_vformat(char *out, size_t size, const char *format, va_list arguments)
{
    char raw[2048];
    vsnprintf(raw, sizeof raw, format, arguments);
    return text_clean(out, size, raw, strlen(raw));
}

char *text_format(char *out, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vformat(out, size, format, arguments);
    va_end(arguments);
    return out;
}

bool text_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text), extra = strlen(suffix);
    return length >= extra && strcmp(text + length - extra, suffix) == 0;
}

bool text_is_listed(const char *word, const char *list, const char *separators)
{
    for (size_t length; *(list += strspn(list, separators)); list += length) {
        length = strcspn(list, separators);
        if (strncmp(list, word, length) == 0 && !word[length])
            return true;
    }
    return false;
}

char *text_lower(char *text)
{
    for (char *at = text; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return text;
}

bool text_skip_prefix(const char **text, const char *prefix)
{
    bool found = text_starts_with(*text, prefix);
    *text += found ? strlen(prefix) : 0;
    return found;
}

bool text_to_number(const char *text, uint64_t limit, uint64_t *number)
{
    uint64_t value = 0;
    for (const char *at = text; *at; at++) {
        uint64_t digit = (uint64_t)(*at - '0');
        if (digit > 9 || digit > limit || value > (limit - digit) / 10)
            return false;
        value = value * 10 + digit;
    }
    *number = value;
    return *text != '\0';
}

const char *text_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

uint32_t text_hash(const char *text)
{
    uint32_t hash = 2166136261U;
    for (; *text; text++)
        hash = (hash ^ (uint8_t)*text) * 16777619U;
    return hash;
}

uint64_t text_digest(uint64_t so_far, const char *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        so_far = (so_far ^ (uint8_t)bytes[i]) * UINT64_C(0x100000001B3);
    return so_far;
}
