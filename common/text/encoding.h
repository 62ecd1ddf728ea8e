#pragma once

#include <stdint.h>

#include "base/buffer.h"

/*
 * An encoding goes by the name that iconv knows. With HANOI_NO_ICONV, which is how the checker is
 * built for other judges, there are only UTF-8 and UTF-16, and no library is needed.
 */
enum { ENCODING_SIZE = 40 };

/*
 * Names the encoding of a text, or of its start. The more it is given, the better. Returns `name`.
 */
const char *encoding_detect(const char *bytes, size_t length, char name[ENCODING_SIZE]);

/* What spreadsheets save in, for a caller who knows what the text should say. Ends with NULL. */
extern const char *const encoding_code_pages[];

enum encoding_form { ENCODING_UTF8, ENCODING_UTF16_LITTLE, ENCODING_UTF16_BIG, ENCODING_LEGACY };

enum encoding_form encoding_form_of(const char *name);

/* A unit is two bytes of UTF-16, or one of anything else. */
static inline size_t encoding_unit_size(enum encoding_form form)
{
    return form == ENCODING_UTF16_LITTLE || form == ENCODING_UTF16_BIG ? 2 : 1;
}

static inline uint32_t encoding_unit_at(enum encoding_form form, const char *bytes)
{
    const uint8_t *at = (const uint8_t *)bytes;
    bool big = form == ENCODING_UTF16_BIG;
    return encoding_unit_size(form) == 1 ? at[0] : (uint32_t)at[!big] << 8 | at[big];
}

/* The length of the byte order mark that starts a text, or 0. */
size_t encoding_mark_length(const char *bytes, size_t length);

/* Appends UTF-8 text in another encoding. False if that lacks one of its characters. */
bool encoding_write(const char *name, const char *text, size_t length, struct buffer *out);
