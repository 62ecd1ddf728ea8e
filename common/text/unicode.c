#include "text/unicode.h"

#include <utf8proc.h>

#include "base/memory.h"
#include "base/text.h"
#include "text/decoder.h"

/* The bytes of a common Chinese character would be box drawing or Greek in code page 437. */
static bool looks_chinese(const char *bytes, size_t length)
{
    for (size_t i = 0; i + 1 < length; i++)
        if ((unsigned char)bytes[i] >= 0xB0 && (unsigned char)bytes[i + 1] >= 0xA1)
            return true;
    return false;
}

/* A name is too short for uchardet, which also does not know the zip format's own code page. */
char *unicode_from_file_name(const char *bytes, size_t length)
{
    utf8proc_uint8_t *composed;
    if (length > 0 && utf8proc_map((const utf8proc_uint8_t *)bytes, (utf8proc_ssize_t)length,
                                   &composed, UTF8PROC_STABLE | UTF8PROC_COMPOSE) >= 0)
        return (char *)composed;
    struct buffer name = {0};
    if (looks_chinese(bytes, length))
        decoder_read("GB18030", bytes, length, &name);
    if (name.length == 0 || strstr(buffer_string(&name), "\uFFFD")) {
        name.length = 0;
        decoder_read("CP437", bytes, length, &name);
    }
    return buffer_string(&name);
}

int unicode_width(const char *text)
{
    int width = 0;
    for (size_t at = 0, length = strlen(text), size; at < length; at += size ? size : 1) {
        uint32_t code;
        size = text_decode(text + at, length - at, &code);
        width += size > 1 ? utf8proc_charwidth((utf8proc_int32_t)code) : 1;
    }
    return width;
}
