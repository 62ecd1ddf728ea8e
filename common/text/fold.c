#include "text/fold.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"

enum { FIRST_ACCENT = 0x300, LAST_ACCENT = 0x36F };

/* Letters whose stroke Unicode does not count as an accent. */
static const struct {
    uint32_t code;
    char plain;
} stroked[] = {{U'ø', 'o'}, {U'ł', 'l'}, {U'đ', 'd'}, {U'ı', 'i'}};

static char *map(const char *text, utf8proc_option_t options)
{
    utf8proc_uint8_t *mapped;
    options |= UTF8PROC_NULLTERM | UTF8PROC_CASEFOLD | UTF8PROC_COMPAT | UTF8PROC_IGNORE;
    return utf8proc_map((const utf8proc_uint8_t *)text, 0, &mapped, options) < 0
               ? memory_strdup(text)
               : (char *)mapped;
}

char *fold_case(const char *text)
{
    return map(text, UTF8PROC_COMPOSE);
}

/* A letter that was lost in decoding still tells one name from another. */
static bool is_in_word(uint32_t code)
{
    utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)code);
    return (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO) ||
           code == TEXT_REPLACEMENT;
}

static void append_letter(struct buffer *out, uint32_t code)
{
    for (size_t i = 0; i < LENGTH_OF(stroked); i++)
        if (code == stroked[i].code)
            code = (uint32_t)stroked[i].plain;
    if (code < FIRST_ACCENT || code > LAST_ACCENT)
        out->length += text_encode(code, buffer_reserve(out, 4));
}

char *fold_words(const char *text)
{
    char *decomposed = map(text, UTF8PROC_DECOMPOSE);
    struct buffer out = {0};
    bool gap = false;
    for (size_t at = 0, length = strlen(decomposed), size; at < length; at += size ? size : 1) {
        uint32_t code = TEXT_REPLACEMENT;
        size = text_decode(decomposed + at, length - at, &code);
        if (is_in_word(code)) {
            buffer_append_string(&out, gap && out.length > 0 ? " " : "");
            append_letter(&out, code);
        }
        gap = !is_in_word(code);
    }
    free(decomposed);
    return buffer_string(&out);
}

char *fold_key(const char *text)
{
    char *key = fold_words(text), *end = key;
    for (const char *at = key; *at; at++)
        if (*at != ' ' ||
            (end > key && isdigit((unsigned char)end[-1]) && isdigit((unsigned char)at[1])))
            *end++ = *at;
    *end = '\0';
    return key;
}

bool fold_equal(const char *left, const char *right)
{
    char *left_key = fold_key(left), *right_key = fold_key(right);
    bool equal = left_key[0] && strcmp(left_key, right_key) == 0;
    free(left_key);
    free(right_key);
    return equal;
}
