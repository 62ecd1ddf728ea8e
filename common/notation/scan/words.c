#include "notation/scan/words.h"

#include <string.h>

#include "base/text.h"

static const struct glyph *match_word(const char *word, struct span text)
{
    const struct glyph *at = text.at;
    for (; *word != ' '; at++) {
        uint32_t code = (uint8_t)*word;
        word += code < 0x80 ? 1 : text_decode(word, 4, &code);
        if (at == text.end || at->fold != code || (at->spaced && at > text.at))
            return NULL;
    }
    return glyph_is_boundary(text, at) ? at : NULL;
}

const struct glyph *words_start(const char *list, struct span text)
{
    if (text.at == text.end)
        return NULL;
    char first[5] = "";
    text_encode(text.at->fold, first);
    const struct glyph *longest = NULL;
    for (const char *word = strstr(list, first); word; word = strstr(word + 1, first)) {
        const struct glyph *end = word == list || word[-1] == ' ' ? match_word(word, text) : NULL;
        if (end && (!longest || end > longest))
            longest = end;
    }
    return longest;
}

struct span words_last(const char *list, struct span text)
{
    struct span last = {0};
    while (text.at < text.end) {
        const struct glyph *end = words_start(list, text);
        if (end)
            last = (struct span){text.at, end};
        text.at = end ? end : glyph_skip(text);
    }
    return last;
}

bool words_in(const char *list, struct span text)
{
    return words_last(list, text).at != NULL;
}

const struct glyph *words_end(const char *list, struct span text)
{
    struct span last = words_last(list, text);
    return last.at && glyph_only_symbols((struct span){last.end, text.end}) ? last.at : NULL;
}

const struct glyph *words_skip_ending(struct span text)
{
    if (text.at == text.end || text.at->spaced || glyph_in(text.at, ",:.)]>"))
        return text.at;
    const struct glyph *end = words_start(lexicon_endings, text);
    return end ? end : text.at;
}

const struct glyph *words_number(struct span text, uint32_t *number)
{
    if (text.at == text.end || text.at->kind != GLYPH_LETTER)
        return glyph_number(text, number);
    *number = 1;
    for (const char *word = lexicon_numerals; *word; word = strchr(word, ' ') + 1, ++*number) {
        const struct glyph *end = match_word(word, text);
        if (end)
            return end;
    }
    return text.at;
}

bool words_announce_disk(struct span text)
{
    const struct glyph *filler = words_end(lexicon_number, text);
    if (filler) {
        const struct glyph *joint = words_end(lexicon_of, (struct span){text.at, filler});
        text.end = joint ? joint : filler;
    }
    struct span disk = words_last(lexicon_disk, text);
    for (const struct glyph *at = disk.end; at && at < text.end; at++)
        if (at->kind != GLYPH_SYMBOL || glyph_in(at, ",;>"))
            return false;
    return disk.at != NULL;
}

bool words_announce_disk_at(struct span text, const struct glyph *at)
{
    enum { LONGEST_WORDS = 16 };
    return words_announce_disk(
        (struct span){at - text.at > LONGEST_WORDS ? at - LONGEST_WORDS : text.at, at});
}

bool words_lead_to_disk(struct span text)
{
    for (int skipped = 0; skipped < 3 && text.at < text.end; skipped++, text.at++) {
        if (words_start(lexicon_disk, text))
            return true;
        if (text.at->kind != GLYPH_IDEOGRAPH && text.at->fold != '.')
            break;
    }
    return false;
}

bool words_start_with_link(struct span text)
{
    const struct glyph *to = words_start(lexicon_to, text), *from = words_start(lexicon_from, text);
    return (to && to > text.at + 1) || (from && from > text.at + 1);
}

enum direction words_arrow(struct span text)
{
    bool left = words_in(lexicon_left_arrows, text);
    if (left == words_in(lexicon_right_arrows, text))
        return DIRECTION_UNKNOWN;
    return left ? DIRECTION_BACKWARD : DIRECTION_FORWARD;
}

bool words_give_direction(struct span between)
{
    return words_in(lexicon_right_arrows, between) || words_in(lexicon_left_arrows, between) ||
           words_in(lexicon_to, between) || words_in(lexicon_from, between) ||
           words_in(lexicon_from_after, between);
}

bool words_reverse(struct span before, struct span between, struct span after)
{
    enum direction arrow = words_arrow(between);
    if (arrow)
        return arrow == DIRECTION_BACKWARD;
    if (words_in(lexicon_from_after, between))
        return false;
    if (words_in(lexicon_from_after, after) && !words_in(lexicon_to, after))
        return !words_in(lexicon_from, before);
    struct span from = words_last(lexicon_from, between), to = words_last(lexicon_to, between);
    if (!from.at || (to.at && to.at >= from.at) || words_in(lexicon_to, after))
        return false;
    struct span early_from = words_last(lexicon_from, before);
    struct span early_to = words_last(lexicon_to, before);
    return !early_from.at || (early_to.at && early_to.at > early_from.at);
}
