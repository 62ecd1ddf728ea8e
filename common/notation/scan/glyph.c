#include "notation/scan/glyph.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

static const struct {
    uint32_t first, last, onto;
} folds[] = {
    {0xC0, 0xD6, 0xE0},    {0xD8, 0xDE, 0xF8},    {0x130, 0x130, 'i'},   {0x131, 0x131, 'i'},
    {0x391, 0x3A9, 0x3B1}, {0x400, 0x40F, 0x450}, {0x410, 0x42F, 0x430}, {0x660, 0x669, '0'},
    {0x6F0, 0x6F9, '0'},   {0x966, 0x96F, '0'},   {0x9E6, 0x9EF, '0'},   {0x2019, 0x2019, '\''},
    {0x2460, 0x2468, '1'}, {0xFF01, 0xFF20, '!'}, {0xFF21, 0xFF3A, 'a'}, {0xFF3B, 0xFF5E, '['},
};

/* Blocks in which each capital is followed by its small letter. */
static const struct {
    uint32_t first, last;
} alternating[] = {{0x100, 0x137}, {0x139, 0x148}, {0x14A, 0x177},  {0x179, 0x17E},
                   {0x1A0, 0x1A1}, {0x218, 0x21B}, {0x1E00, 0x1EFF}};

static const struct {
    uint32_t first, last;
    enum glyph_kind kind;
} scripts[] = {
    {0xC0, 0xD6, GLYPH_LETTER},        {0xD8, 0xF6, GLYPH_LETTER},
    {0xF8, 0xDFF, GLYPH_LETTER},       {0xE00, 0xEFF, GLYPH_IDEOGRAPH},
    {0x1000, 0x1FFF, GLYPH_LETTER},    {0x3040, 0x9FFF, GLYPH_IDEOGRAPH},
    {0xAC00, 0xD7FF, GLYPH_IDEOGRAPH}, {0xF900, 0xFAFF, GLYPH_IDEOGRAPH},
};

static uint32_t fold_of(uint32_t code)
{
    if (code < 0x80)
        return code >= 'A' && code <= 'Z' ? code + ('a' - 'A') : code;
    for (size_t i = 0; i < LENGTH_OF(folds); i++)
        if (code >= folds[i].first && code <= folds[i].last)
            return folds[i].onto + (code - folds[i].first);
    for (size_t i = 0; i < LENGTH_OF(alternating); i++)
        if (code >= alternating[i].first && code <= alternating[i].last)
            return alternating[i].first + ((code - alternating[i].first) | 1);
    return code;
}

static enum glyph_kind kind_of(uint32_t fold)
{
    if (fold >= 'a' && fold <= 'z')
        return GLYPH_LETTER;
    if (fold < 0x80)
        return fold >= '0' && fold <= '9' ? GLYPH_DIGIT : GLYPH_SYMBOL;
    for (size_t i = 0; i < LENGTH_OF(scripts); i++)
        if (fold >= scripts[i].first && fold <= scripts[i].last)
            return scripts[i].kind;
    return GLYPH_SYMBOL;
}

struct glyph glyph_look_up(uint32_t code)
{
    uint32_t fold = fold_of(code);
    return (struct glyph){
        .code = code,
        .fold = fold,
        .repeat = 1,
        .kind = (uint8_t)kind_of(fold),
    };
}

bool glyph_is_space(uint32_t code)
{
    return code <= ' ' || code == 0xA0 || code == 0x3000 || code == 0x202F ||
           (code >= 0x2000 && code <= 0x200A);
}

bool glyph_is_invisible(uint32_t code)
{
    return (code >= 0x7F && code <= 0x9F) || (code >= 0x200B && code <= 0x200F) ||
           (code >= 0x2028 && code <= 0x202E) || (code >= 0x2060 && code <= 0x2069) ||
           code == 0xFE0F || code == 0xFEFF;
}

const struct glyph *glyph_skip(struct span text)
{
    const struct glyph *at = text.at + 1;
    while (at < text.end && glyph_continues(at))
        at++;
    return at;
}

const struct glyph *glyph_number(struct span text, uint32_t *number)
{
    uint64_t value = 0;
    const struct glyph *at = text.at;
    for (; at < text.end && at->kind == GLYPH_DIGIT && (at == text.at || !at->spaced); at++) {
        value = value * 10 + (at->fold - '0');
        if (value > GLYPH_LARGE_NUMBER)
            value = GLYPH_LARGE_NUMBER;
    }
    *number = (uint32_t)value;
    return at;
}

const struct glyph *glyph_skip_sum(struct span text)
{
    while (text.at + 1 < text.end && text.at->fold == '+' && text.at[1].kind == GLYPH_DIGIT)
        text.at = glyph_skip((struct span){text.at + 1, text.end});
    return text.at;
}

const struct glyph *glyph_skip_thousands(struct span text, const char *marks)
{
    enum { GROUP = 3 };
    while (text.at < text.end) {
        bool is_spaced =
            text.at->kind == GLYPH_DIGIT && strchr(marks, ' ') && text.at->line == text.at[-1].line;
        struct span group = {text.at + !is_spaced, text.end};
        uint32_t number;
        if (glyph_number(group, &number) - group.at != GROUP ||
            (!is_spaced && (!glyph_in(text.at, marks) || text.at->spaced || group.at->spaced)))
            break;
        text.at = group.at + GROUP;
    }
    return text.at;
}

bool glyph_is_state(struct span text)
{
    for (const struct glyph *at = text.at; at < text.end; at++)
        if (at->kind == GLYPH_IDEOGRAPH || glyph_in(at, "<>") ||
            (at->kind == GLYPH_LETTER && !glyph_is_boundary(text, at)))
            return false;
    return !glyph_only_symbols(text);
}

bool glyph_has_words(struct span text)
{
    for (; text.at < text.end; text.at++)
        if (text.at->kind >= GLYPH_LETTER)
            return true;
    return false;
}

bool glyph_only_symbols(struct span text)
{
    for (; text.at < text.end; text.at++)
        if (text.at->kind != GLYPH_SYMBOL)
            return false;
    return true;
}

void glyph_append(struct buffer *out, struct span text)
{
    for (const struct glyph *at = text.at; at < text.end; at++) {
        char bytes[4];
        size_t size = text_encode(at->code, bytes);
        if (at->spaced && at > text.at)
            buffer_append(out, " ", 1);
        for (int i = 0; i < at->repeat; i++)
            buffer_append(out, bytes, size);
    }
}

char *glyph_quote(char *out, size_t size, struct span text)
{
    struct buffer written = {0};
    if ((size_t)(text.end - text.at) > size)
        text.end = text.at + size;
    glyph_append(&written, text);
    const char *bytes = buffer_string(&written);
    text_clean(out, size, bytes, written.length);
    buffer_deinit(&written);
    return out;
}
