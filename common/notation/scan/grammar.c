#include "notation/scan/grammar.h"

static bool is_letter(const struct pattern_item *item)
{
    return !item->slot && item->fold >= 'a' && item->fold <= 'z';
}

/* "Disk a:" is never taken for a missing disk by itself, since "a" is also a word for "to". */
static bool differ_in_a_letter(const struct pattern *a, const struct pattern *b)
{
    int letters = 0, others = a->count != b->count;
    for (int i = 0; i < a->count && !others; i++) {
        const struct pattern_item *x = &a->items[i], *y = &b->items[i];
        if (x->slot != y->slot || x->fold != y->fold)
            ++*(is_letter(x) && is_letter(y) ? &letters : &others);
    }
    return letters == 1 && !others;
}

static bool has_lettered_disks(const struct grammar *grammar)
{
    const struct pattern *end = grammar->patterns + grammar->count;
    for (const struct pattern *a = grammar->patterns; a < end; a++)
        for (const struct pattern *b = grammar->patterns; b < end; b++)
            if (a != b && a->unfilled == UNFILLED_LETTER &&
                (b->unfilled == UNFILLED_LETTER || differ_in_a_letter(a, b)))
                return true;
    return false;
}

static void allow_lettered_disks(struct grammar *grammar)
{
    grammar->has_lettered_disks = has_lettered_disks(grammar);
    for (int i = 0; i < grammar->count && grammar->has_lettered_disks; i++)
        if (grammar->patterns[i].unfilled == UNFILLED_LETTER)
            grammar->patterns[i].unfilled = UNFILLED_NONE;
}

void grammar_compile(struct grammar *grammar, const struct notation *notation)
{
    grammar->count = notation->wording_count;
    grammar->spans_lines = false;
    for (int i = 0; i < grammar->count; i++) {
        pattern_init(&grammar->patterns[i], &notation->wordings[i], notation->disks_from_zero);
        grammar->spans_lines |= grammar->patterns[i].spans_lines;
    }
    allow_lettered_disks(grammar);
}

const struct pattern *grammar_match(const struct grammar *grammar, struct span text,
                                    struct match *match)
{
    const struct pattern *best = NULL;
    for (int i = 0; i < grammar->count; i++) {
        struct match candidate;
        if (pattern_match(&grammar->patterns[i], &grammar->names, text, &candidate) &&
            (!best || candidate.text.end > match->text.end)) {
            best = &grammar->patterns[i];
            *match = candidate;
        }
    }
    return best;
}

const struct pattern *grammar_find(const struct grammar *grammar, struct span text,
                                   struct match *match)
{
    for (struct span rest = text; rest.at < rest.end; rest.at = glyph_skip(rest)) {
        const struct pattern *pattern = grammar_match(grammar, rest, match);
        if (pattern && !match->strange_peg && glyph_is_boundary(text, match->text.end))
            return pattern;
    }
    return NULL;
}

bool grammar_nearly_matches(const struct grammar *grammar, struct span text, bool open_end)
{
    for (const struct pattern *pattern = grammar->patterns;
         pattern < grammar->patterns + grammar->count; pattern++) {
        /* Any two numbers, and any word with an "a" in it, would resemble these. */
        bool featureless =
            !pattern->plain_count && (grammar->names.number_count || pattern->items->touches_next);
        if (!featureless && pattern_nearly_matches(pattern, &grammar->names, text,
                                                   open_end && pattern->plain_count))
            return true;
    }
    return false;
}

bool grammar_fills(const struct grammar *grammar, struct span line)
{
    bool moved = false, after_text = false;
    while (line.at < line.end) {
        struct match match;
        const struct pattern *pattern = grammar_match(grammar, line, &match);
        if (!pattern || match.strange_peg) {
            after_text |= line.at++->kind != GLYPH_SYMBOL;
            continue;
        }
        if (pattern->open_end || (after_text && !pattern->open_start))
            return pattern->open_start || !after_text;
        moved = true;
        after_text = false;
        line.at = match.text.end;
    }
    return moved && !after_text;
}

static size_t count_in(const struct grammar *grammar, struct span text, struct usage *usage,
                       size_t count)
{
    const struct glyph *last_end = text.at;
    for (const struct glyph *at = text.at; at < text.end;) {
        struct match match, next;
        if ((at != last_end && glyph_continues(at)) ||
            !grammar_match(grammar, (struct span){at, text.end}, &match)) {
            at++;
            continue;
        }
        at = last_end = match.text.end;
        if (match.strange_peg || (!glyph_is_boundary(text, at) &&
                                  !grammar_match(grammar, (struct span){at, text.end}, &next)))
            continue;
        if (count++ == 0)
            usage->first_source = match.move.from;
        usage->times[match.move.from]++;
        usage->times[match.move.to]++;
    }
    return count;
}

size_t grammar_count(const struct grammar *grammar, const struct sample *sample,
                     struct usage *usage)
{
    *usage = (struct usage){0};
    if (grammar->spans_lines)
        return count_in(grammar, sample->text, usage, 0);
    size_t count = 0;
    for (size_t i = 0; i < sample->line_count; i++)
        count = count_in(grammar, sample->lines[i], usage, count);
    return count;
}
