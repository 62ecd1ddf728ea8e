#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/buffer.h"

/* An ideograph is any character of a script that puts no space around its words. */
enum glyph_kind { GLYPH_SYMBOL, GLYPH_DIGIT, GLYPH_LETTER, GLYPH_IDEOGRAPH };

/* A visible character. Spaces are only a mark on the next one, so spacing never changes a shape. */
struct glyph {
    uint32_t code;   /* as written */
    uint32_t fold;   /* as compared: lower case, and ASCII for wide forms and digits */
    uint64_t line;   /* from 1 */
    uint32_t column; /* from 0 */
    uint16_t repeat; /* a run of one symbol is one glyph */
    uint8_t kind;
    bool spaced; /* it starts a line or follows a space */
};

/* Borrowed glyphs. */
struct span {
    const struct glyph *at;
    const struct glyph *end;
};

enum { GLYPH_LARGE_NUMBER = 2000000000 };

/* Fills in `code`, `fold`, `kind` and a `repeat` of one. The locale plays no part. */
struct glyph glyph_look_up(uint32_t code);

/* The same, but quick for ASCII. */
static inline struct glyph glyph_of(uint32_t code)
{
    if (code >= 0x80)
        return glyph_look_up(code);
    bool is_letter = (code | 0x20) - 'a' < 26, is_digit = code - '0' < 10;
    return (struct glyph){
        .code = code,
        .fold = is_letter ? code | 0x20 : code,
        .repeat = 1,
        .kind = is_letter  ? GLYPH_LETTER
                : is_digit ? GLYPH_DIGIT
                           : GLYPH_SYMBOL,
    };
}

bool glyph_is_space(uint32_t code);
bool glyph_is_invisible(uint32_t code);

/* Is it one of these ASCII characters? */
static inline bool glyph_in(const struct glyph *glyph, const char *set)
{
    while (*set && (uint32_t)*set != glyph->fold)
        set++;
    return *set;
}

/* The first of them in a text, or NULL. */
static inline const struct glyph *glyph_find(struct span text, const char *set)
{
    while (text.at < text.end && !glyph_in(text.at, set))
        text.at++;
    return text.at < text.end ? text.at : NULL;
}

/* Does the text have one of them? */
static inline bool glyph_any_in(struct span text, const char *set)
{
    return glyph_find(text, set) != NULL;
}

static inline bool glyph_is_capital(const struct glyph *glyph)
{
    enum { DOTLESS_I = 0x131 }; /* it folds to "i", but is no capital */
    return glyph->kind == GLYPH_LETTER && glyph->code != glyph->fold && glyph->code != DOTLESS_I;
}

/* Does it carry on the word or the number of the glyph before it, which must exist? */
static inline bool glyph_continues(const struct glyph *glyph)
{
    return !glyph->spaced && glyph->kind == glyph[-1].kind &&
           (glyph->kind == GLYPH_DIGIT ||
            (glyph->kind == GLYPH_LETTER &&
             (!glyph_is_capital(glyph) || glyph_is_capital(glyph - 1))));
}

/* True unless `at` is in the middle of a word or number of `text`. */
static inline bool glyph_is_boundary(struct span text, const struct glyph *at)
{
    return at == text.at || at == text.end || !glyph_continues(at);
}

/* The end of the word, number or single glyph that starts `text`, which is not empty. */
const struct glyph *glyph_skip(struct span text);

/* Reads the digits that start `text`, up to GLYPH_LARGE_NUMBER, and returns their end. */
const struct glyph *glyph_number(struct span text, uint32_t *number);

/* Skips the "+2+3" that may follow a number. */
const struct glyph *glyph_skip_sum(struct span text);

/* Skips the ",024" that may follow a number. Any of the `marks` may part the groups. */
const struct glyph *glyph_skip_thousands(struct span text, const char *marks);

/* Could it list the disks on each peg? It has no arrow, and no word longer than a letter. */
bool glyph_is_state(struct span text);

bool glyph_has_words(struct span text);
bool glyph_only_symbols(struct span text);

/* Appends the text as it was written, with single spaces. */
void glyph_append(struct buffer *out, struct span text);

/* The same as one line that is safe to print. Returns `out`. */
char *glyph_quote(char *out, size_t size, struct span text);

static inline uint64_t glyph_hash(uint64_t hash, uint64_t value)
{
    hash = (hash + value + 1) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 29;
}
