#include "notation/scan/naming.h"

#include <stdlib.h>

#include "base/memory.h"
#include "notation/scan/words.h"

enum { TALLY_WORDS = 256, STUDIED_GLYPHS = 12000, STUDIED_LINES = 400, LOOK_BACK = 12 };

struct tally {
    int count;
    struct {
        struct span word;
        size_t times;
    } entries[TALLY_WORDS];
};

static bool same_word(struct span a, struct span b)
{
    if (a.end - a.at != b.end - b.at)
        return false;
    for (; a.at < a.end; a.at++, b.at++)
        if (a.at->fold != b.at->fold)
            return false;
    return true;
}

static void tally_add(struct tally *tally, struct span word)
{
    int i = 0;
    while (i < tally->count && !same_word(tally->entries[i].word, word))
        i++;
    if (i == TALLY_WORDS)
        return;
    if (i == tally->count)
        tally->entries[tally->count++].word = word;
    tally->entries[i].times++;
}

/* Empties the tally into a list of its most frequent words. */
static struct names tally_take(struct tally *tally, int most)
{
    struct names names = {0};
    for (int taken = 0; taken < most && taken < tally->count; taken++) {
        int best = 0;
        for (int i = 1; i < tally->count; i++)
            best = tally->entries[i].times > tally->entries[best].times ? i : best;
        names_add(&names, tally->entries[best].word);
        tally->entries[best].times = 0;
    }
    *tally = (struct tally){0};
    return names;
}

static const struct glyph *role_word(struct span text)
{
    const struct glyph *longest = NULL;
    for (int i = 0; i < 6; i++) {
        const struct glyph *end =
            words_start((i < 3 ? lexicon_roles : lexicon_places).words[i % 3], text);
        longest = end && (!longest || end > longest) ? end : longest;
    }
    return longest;
}

static void tally_roles(struct tally *tally, struct span text)
{
    while (text.at < text.end) {
        const struct glyph *end = text.at->kind >= GLYPH_LETTER ? role_word(text) : NULL;
        if (end)
            tally_add(tally, (struct span){text.at, end});
        text.at = end ? end : glyph_skip(text);
    }
}

static void tally_initials(struct tally *tally, struct span text)
{
    for (const struct glyph *end; text.at < text.end; text.at = end) {
        end = glyph_skip(text);
        if (text.at->kind == GLYPH_LETTER && end == text.at + 1)
            tally_add(tally, (struct span){text.at, end});
    }
}

/* If two lines differ only in a few words, and perhaps in numbers, counts those words. */
static bool tally_differences(struct tally *tally, struct span a, struct span b)
{
    struct span differing[6];
    size_t count = 0;
    while (a.at < a.end && b.at < b.end) {
        struct span x = {a.at, glyph_skip(a)}, y = {b.at, glyph_skip(b)};
        if (x.at->kind != y.at->kind)
            return false;
        if (x.at->kind != GLYPH_DIGIT && !same_word(x, y)) {
            if (count == LENGTH_OF(differing) || x.at->kind == GLYPH_SYMBOL)
                return false;
            differing[count++] = x;
            differing[count++] = y;
        }
        a.at = words_skip_ending((struct span){x.end, a.end});
        b.at = words_skip_ending((struct span){y.end, b.end});
    }
    if (a.at != a.end || b.at != b.end)
        return false;
    for (size_t i = 0; i < count; i++)
        tally_add(tally, differing[i]);
    return count > 0;
}

static void tally_varying(struct tally *tally, const struct sample *sample)
{
    for (size_t i = 1; i < sample->line_count && i < STUDIED_LINES; i++)
        for (size_t back = 1; back <= i && back <= LOOK_BACK; back++)
            if (tally_differences(tally, sample->lines[i], sample->lines[i - back]))
                break;
}

int naming_suggest(const struct sample *sample, int pegs, struct naming out[NAMING_GUESSES])
{
    static const struct labels xyz = {{"X", "Y", "Z"}};
    struct span text = sample->text;
    if (text.end - text.at > STUDIED_GLYPHS)
        text.end = text.at + STUDIED_GLYPHS;
    int count = 0;
    out[count++] = (struct naming){.names = names_letters(pegs), .absolute = true};
    if (pegs == 3)
        out[count++] = (struct naming){.names = names_from_labels(&xyz, pegs), .absolute = true};
    out[count++] = (struct naming){.names = names_numbers(pegs, 1)};

    struct tally *tally = memory_new(1, sizeof *tally);
    tally_roles(tally, text);
    out[count] = (struct naming){.names = tally_take(tally, NAMES_MOST)};
    count += out[count].names.count >= 2;
    tally_initials(tally, text);
    out[count] = (struct naming){.names = tally_take(tally, pegs + 2), .discovered = true};
    count += out[count].names.count >= 2;
    tally_varying(tally, sample);
    out[count] = (struct naming){.names = tally_take(tally, pegs + 2), .discovered = true};
    count += out[count].names.count >= 2;
    free(tally);
    return count;
}
