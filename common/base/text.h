#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

enum { TEXT_REPLACEMENT = 0xFFFD };

/* Decodes one character into `code` and returns its length: 0 if it is invalid or cut short. */
size_t text_decode(const char *bytes, size_t length, uint32_t *code);

/* Writes a character as UTF-8 and returns its length. */
size_t text_encode(uint32_t code, char bytes[4]);

bool text_is_utf8(const char *bytes, size_t length);

/* Whether a byte of UTF-8 is a later one of its character. */
static inline bool text_is_continuation(char byte)
{
    return (byte & 0xC0) == 0x80;
}

/* Controls, and the marks that reorder or break lines. */
bool text_drives_terminal(uint32_t code);

/*
 * Copies untrusted bytes as one line of valid UTF-8 that cannot drive a terminal. Tabs and line
 * ends become spaces; other controls, direction overrides and invalid bytes become U+FFFD. Text
 * that does not fit in `size` (at least 4) ends in an ellipsis. Returns `out`.
 */
char *text_clean(char *out, size_t size, const char *bytes, size_t length);

/* The same, but line feeds stay. */
char *text_clean_lines(char *out, size_t size, const char *bytes, size_t length);

/* snprintf() whose result is cleaned as by text_clean(). Returns `out`. */
char *text_format(char *out, size_t size, const char *format, ...) PRINTF_LIKE(3);
char *text_vformat(char *out, size_t size, const char *format, va_list arguments) VPRINTF_LIKE(3);

bool text_starts_with(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);

/* Whether `word` is an item of `list`, whose items are separated by any of `separators`. */
bool text_is_listed(const char *word, const char *list, const char *separators);

/* Puts the ASCII letters in lower case. Returns `text`. */
char *text_lower(char *text);

/* Moves `*text` past the prefix, if it starts with it. Returns whether it did. */
bool text_skip_prefix(const char **text, const char *prefix);

/* Reads a whole string of decimal digits. False on anything else, or past `limit`. */
bool text_to_number(const char *text, uint64_t limit, uint64_t *number);

/* "s" unless the count is one. */
const char *text_plural(uint64_t count);

/* FNV-1a, for hash tables and file names. Not for secrets. */
uint32_t text_hash(const char *text);

/* The same in 64 bits, for bytes that may come in pieces. It is stored, so it must not change. */
#define TEXT_DIGEST_START UINT64_C(0xCBF29CE484222325)
uint64_t text_digest(uint64_t so_far, const char *bytes, size_t length);
