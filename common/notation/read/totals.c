#include "notation/read/totals.h"

#include "notation/scan/words.h"

enum { GROUP_DIGITS = 3, LABEL_WORDS = 2 };

struct number {
    struct span label; /* the text since the number before, and what that one counted */
    struct span after;
    uint32_t value;
    bool is_whole;
};

/* Reads "1023", "1,023", "7.0" or "0.25". */
static struct number read_number(const struct glyph *label, struct span text)
{
    struct number number = {.label = {label, text.at}, .is_whole = true};
    const struct glyph *at = glyph_number(text, &number.value);
    while (at + 1 < text.end && glyph_in(at, ",.'_") && !at->spaced && at[1].kind == GLYPH_DIGIT &&
           !at[1].spaced) {
        uint32_t group;
        const struct glyph *end = glyph_number((struct span){at + 1, text.end}, &group);
        if (!group && number.value && end - at != 1 + GROUP_DIGITS && glyph_in(at, ".")) {
            at = end;
            break;
        }
        number.is_whole &= end - at == 1 + GROUP_DIGITS && number.value &&
                           number.value < GLYPH_LARGE_NUMBER / 1000;
        number.value = number.is_whole ? number.value * 1000 + group : 0;
        at = end;
    }
    number.after = (struct span){at, text.end};
    return number;
}

/* The first number in a text, if it has one. Its label starts at `label`. */
static bool next_number(const struct glyph *label, struct span text, struct number *number)
{
    while (text.at < text.end && text.at->kind != GLYPH_DIGIT)
        text.at++;
    if (text.at >= text.end)
        return false;
    *number = read_number(label, text);
    return true;
}

/* As in "2^n - 1" or "(expected 7)". */
static bool is_aside(const struct number *number)
{
    struct span label = number->label, after = number->after;
    int depth = 0;
    for (const struct glyph *at = label.at; at < label.end; at++)
        depth += glyph_in(at, "(") - glyph_in(at, ")");
    bool follows_sign = label.at < label.end && glyph_in(label.end - 1, "^*-/") &&
                        (label.end - label.at <= 2 || !label.end->spaced);
    bool precedes_sign = after.at + 1 < after.end && glyph_in(after.at, "^*-/:") &&
                         (after.at[1].kind == GLYPH_DIGIT || !after.at->spaced);
    return follows_sign || precedes_sign || (depth > 0 && !words_start(lexicon_moves, after));
}

/* As in "time taken: 5", "disks: 3" or "n = 3". */
static bool is_labelled_otherwise(struct span label)
{
    struct span last[LABEL_WORDS] = {0};
    for (; label.at < label.end; label.at = glyph_skip(label))
        if (label.at->kind != GLYPH_SYMBOL) {
            last[1] = last[0];
            last[0] = label;
        }
    if (!last[0].at || words_start(lexicon_moves, last[0]))
        return false;
    bool is_variable = last[0].at->kind == GLYPH_LETTER && glyph_skip(last[0]) == last[0].at + 1 &&
                       label.end[-1].fold == '=';
    struct span words = last[last[1].at != NULL];
    return is_variable || words_in(lexicon_not_moves, words) || words_in(lexicon_disk, words);
}

/* The end of the word after a number, if it says that the number counts something else. */
static const struct glyph *skip_unit(struct span after)
{
    const struct glyph *end = words_start(lexicon_not_moves, after);
    return end ? end : words_start(lexicon_disk, after);
}

/* How surely a number in a line about a total is that total. */
enum fit { FIT_NONE, FIT_NEARBY, FIT_AFTER_COLON, FIT_BEFORE_WORD };

static enum fit fit_of(const struct number *number, struct span text)
{
    if (!number->is_whole || skip_unit(number->after) || is_aside(number))
        return FIT_NONE;
    if (words_start(lexicon_moves, number->after))
        return FIT_BEFORE_WORD;
    struct span label = number->label;
    if (is_labelled_otherwise(label) || !words_in(lexicon_total, (struct span){text.at, label.end}))
        return FIT_NONE;
    return label.at < label.end && glyph_in(label.end - 1, ":=") ? FIT_AFTER_COLON : FIT_NEARBY;
}

static bool read_total(struct span text, struct total *total)
{
    enum fit best = FIT_NONE;
    bool has_word = words_in(lexicon_total, text);
    const struct glyph *label = text.at;
    struct number number;
    for (struct span rest = text; next_number(label, rest, &number);) {
        bool is_alone =
            number.label.end == text.at && number.after.at == text.end && number.is_whole;
        if (!has_word && !is_alone)
            return false;
        enum fit fit = is_alone ? FIT_NEARBY : fit_of(&number, text);
        if (fit > best || (fit == FIT_NEARBY && best == FIT_NEARBY)) {
            best = fit;
            total->value = number.value;
            total->sign = is_alone ? TOTAL_ALONE : TOTAL_NAMED;
        }
        rest = number.after;
        label = skip_unit(rest) ? skip_unit(rest) : rest.at;
    }
    total->may_be_size = best == FIT_NEARBY;
    return best != FIT_NONE;
}

/* False if the number counts something else, or is part of a name such as "v2". */
static bool find_weak_sign(const struct number *number, struct span text, enum total_sign *sign)
{
    struct span label = number->label;
    bool has_label = label.at < label.end;
    if (!number->is_whole || skip_unit(number->after) || is_aside(number) ||
        (has_label && label.end[-1].kind == GLYPH_LETTER && !label.end->spaced))
        return false;
    if (!is_labelled_otherwise(label)) {
        *sign = has_label && glyph_in(label.end - 1, ":=?>") ? TOTAL_LABELLED : TOTAL_AMONG_WORDS;
        return true;
    }
    *sign = TOTAL_AFTER_DISKS;
    return number->after.at == text.end &&
           (words_in(lexicon_disks, label) || !words_in(lexicon_not_moves, label));
}

bool totals_read_loosely(struct span text, struct total *total)
{
    if (read_total(text, total))
        return true;
    bool found = false;
    const struct glyph *label = text.at;
    struct number number;
    for (struct span rest = text; next_number(label, rest, &number);) {
        enum total_sign sign;
        if (find_weak_sign(&number, text, &sign) && (!found || sign >= total->sign)) {
            *total = (struct total){.value = number.value, .sign = sign, .may_be_size = true};
            found = true;
        }
        rest = number.after;
        label = skip_unit(rest) ? skip_unit(rest) : rest.at;
    }
    return found;
}

/* Nothing stands between two numbers but a comma or "or". */
static bool joins_numbers(struct span link)
{
    link.at += link.at < link.end && glyph_in(link.at, ",");
    return link.at == link.end || words_start("or ", link) == link.end;
}

bool totals_find_rival(struct span text, uint32_t value, uint32_t *rival)
{
    struct number last = {.after = text}, number;
    for (; next_number(last.after.at, last.after, &number); last = number) {
        *rival = last.value == value ? number.value : last.value;
        if (last.is_whole && number.is_whole && joins_numbers(number.label) &&
            !skip_unit(number.after) && (last.value == value) != (number.value == value))
            return true;
    }
    return false;
}

bool totals_note(struct totals *totals, struct span text, uint64_t moves_before)
{
    struct total total = {.moves_before = moves_before};
    if (!read_total(text, &total))
        return false;
    for (; totals->count; totals->count--) {
        uint64_t earlier = totals->list[totals->count - 1].moves_before;
        if (!earlier || earlier == moves_before)
            break;
        totals->is_running = true;
    }
    total.line = text.at->line;
    glyph_quote(total.text, sizeof total.text, text);
    if (totals->count < (moves_before ? TOTALS_KEPT : TOTALS_KEPT / 2))
        totals->list[totals->count++] = total;
    return true;
}

/* A counter starts at 0 or 1, and one that counts down ends at 0. */
static bool is_counter(const struct totals *totals, const struct total *total, uint64_t moves)
{
    bool is_running = totals->is_running || totals->list[totals->count - 1].moves_before % moves;
    if (!total->moves_before)
        return total->value <= is_running;
    return total->moves_before < moves ||
           (!total->value && (is_running || !totals->list->moves_before));
}

const struct total *totals_find_wrong(const struct totals *totals, uint64_t moves, int disks)
{
    for (const struct total *total = totals->list; moves && total < totals->list + totals->count;
         total++)
        if (total->value != moves && !is_counter(totals, total, moves) &&
            !(total->may_be_size && total->value == (uint32_t)disks))
            return total;
    return NULL;
}
