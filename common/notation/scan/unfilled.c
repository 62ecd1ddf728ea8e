#include "notation/scan/unfilled.h"

#include "notation/scan/words.h"

/* The end of "None", "%d", "$n" or "{n}" at the start of the text, or NULL. */
static const struct glyph *skip_value(struct span text)
{
    struct span rest = {text.at + 1, text.end};
    const struct glyph *word =
        rest.at < rest.end && rest.at->kind == GLYPH_LETTER ? glyph_skip(rest) : rest.at;
    if (text.at->fold == '{')
        return word < text.end && word->fold == '}' ? word + 1 : NULL;
    if (glyph_in(text.at, "%$"))
        return word > rest.at && !rest.at->spaced ? word : NULL;
    const struct glyph *end = words_start(lexicon_nothing, text);
    return end ? end : words_start(lexicon_no_number, text);
}

static bool is_lone_letter(struct span text, const struct glyph *at)
{
    return at->fold >= 'a' && at->fold <= 'z' && glyph_skip((struct span){at, text.end}) == at + 1;
}

/* Many languages have words of one letter, as in "dysk z A", and "disk(s)" is a plural. */
static bool names_by_letter(struct span letter, struct span after)
{
    if (after.at == after.end)
        return letter.at->fold == 'n';
    if (letter.at->fold == 's' && !letter.at->spaced)
        return false;
    if (words_start(lexicon_from, after))
        return true;
    return letter.at->fold != 's' && !words_give_direction(letter) &&
           (glyph_in(after.at, ":,;)]\"") || after.at->kind == GLYPH_IDEOGRAPH ||
            words_start(lexicon_to, after));
}

/* As in "第n个盘", "n号盘" or "nth disk". */
static bool is_ordinal(struct span before, struct span after)
{
    bool is_marked = words_start(lexicon_ordinal, after) ||
                     (before.end > before.at && before.end[-1].kind == GLYPH_IDEOGRAPH &&
                      words_start(lexicon_ordinal, (struct span){before.end - 1, before.end}));
    return is_marked && words_lead_to_disk(after);
}

static enum unfilled unfilled_at(struct span text, const struct glyph *at, bool opens)
{
    struct span before = {text.at, at};
    const struct glyph *end = skip_value((struct span){at, text.end});
    if (end) {
        struct span after = {end, text.end};
        bool leads_triple = opens && glyph_only_symbols(before) && glyph_only_symbols(after) &&
                            (at->kind == GLYPH_LETTER || (end < text.end && glyph_in(end, ":,")));
        bool is_disk = words_announce_disk(before) || words_lead_to_disk(after) || leads_triple ||
                       (words_end(lexicon_move, before) && words_start(lexicon_from, after));
        return is_disk ? UNFILLED_VALUE : UNFILLED_NONE;
    }
    if (!is_lone_letter(text, at))
        return UNFILLED_NONE;
    struct span after = {at + 1, text.end};
    bool is_disk =
        (words_announce_disk(before) && names_by_letter((struct span){at, at + 1}, after)) ||
        (at > text.at && is_ordinal(before, after));
    return is_disk ? UNFILLED_LETTER : UNFILLED_NONE;
}

enum unfilled unfilled_find_disk(struct span text, bool opens)
{
    enum unfilled found = UNFILLED_NONE;
    for (struct span rest = text; rest.at < rest.end && !found; rest.at = glyph_skip(rest))
        found = unfilled_at(text, rest.at, opens);
    return found;
}

bool unfilled_ends_with_minus(struct span text, bool apart)
{
    if (text.at == text.end || text.end[-1].fold != '-' || text.end[-1].repeat > 1)
        return false;
    const struct glyph *sign = text.end - 1;
    if (sign == text.at)
        return apart;
    if (sign->spaced || glyph_in(sign - 1, "=[({,;#>"))
        return true;
    if (sign[-1].fold == ':') /* ":-" is a way to write a colon, but not after a quoted key */
        return sign - 1 > text.at && glyph_in(sign - 2, "\"'");
    return sign[-1].kind == GLYPH_IDEOGRAPH && !words_announce_disk(text);
}
