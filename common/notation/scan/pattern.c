#include "notation/scan/pattern.h"

#include <string.h>

#include "notation/scan/lexer.h"
#include "notation/scan/words.h"

/* Notes what a piece of plain text says of the disk, and of the slot after it. */
static void study_plain(struct pattern *pattern, const struct template *template, int index,
                        struct span text)
{
    const struct template_piece *piece = &template->pieces[index];
    const struct template_piece *end = template->pieces + template->count;
    bool apart = pattern->count == 0 || template->plain[piece->start] == ' ';
    if (!pattern->unfilled && !template_has(template, SLOT_DISK))
        pattern->unfilled = unfilled_find_disk(text, pattern->count == 0);
    if (piece + 1 == end || template->plain[piece->start + piece->length - 1] != '-' ||
        !unfilled_ends_with_minus(text, apart))
        return;
    bool is_in_arrow = piece + 2 < end && !piece[2].slot && template->plain[piece[2].start] == '-';
    if (piece[1].slot == SLOT_DISK && !is_in_arrow)
        pattern->unfilled = UNFILLED_VALUE;
    pattern->has_signed_peg |= piece[1].slot == SLOT_FROM || piece[1].slot == SLOT_TO;
}

static void add_plain(struct pattern *pattern, const struct template *template, int index)
{
    const char *text = template->plain + template->pieces[index].start;
    size_t length = template->pieces[index].length;
    struct glyph glyphs[TEMPLATE_SIZE];
    size_t count = lexer_convert(text, length, glyphs, TEMPLATE_SIZE);
    study_plain(pattern, template, index, (struct span){glyphs, glyphs + count});
    for (size_t i = 0; i < count; i++)
        pattern->items[pattern->count++] =
            (struct pattern_item){.fold = glyphs[i].fold, .starts_word = glyphs[i].spaced};
    pattern->plain_count += (int)count;
    pattern->spans_lines |= memchr(text, '\n', length) != NULL;
}

void pattern_init(struct pattern *pattern, const struct template *template, bool disks_from_zero)
{
    *pattern = (struct pattern){.first_disk = !disks_from_zero};
    for (int i = 0; i < template->count; i++) {
        const struct template_piece *piece = &template->pieces[i];
        if (piece->slot == SLOT_NONE)
            add_plain(pattern, template, i);
        else if (piece->slot == SLOT_TEXT)
            *(i ? &pattern->open_end : &pattern->open_start) = true;
        else
            pattern->items[pattern->count++] = (struct pattern_item){
                .slot = (uint8_t)piece->slot,
                .touches_next = i + 1 < template->count && piece[1].slot != SLOT_NONE,
            };
    }
}

static bool is_peg_slot(enum slot slot)
{
    return slot == SLOT_FROM || slot == SLOT_TO || slot == SLOT_SPARE;
}

/* Each of these reads a slot at the start of `text`, and returns its end or NULL. */

static const struct glyph *read_numbered_peg(const struct names *names, struct span text,
                                             bool one_digit, uint8_t *peg)
{
    uint32_t number;
    const struct glyph *end = glyph_number(text, &number);
    if (one_digit && names_peg_of_number(names, number) == MOVE_NO_SUCH_PEG)
        end = glyph_number((struct span){text.at, text.at + 1}, &number);
    *peg = names_peg_of_number(names, number);
    return end;
}

static const struct glyph *read_peg(const struct pattern_item *item, const struct names *names,
                                    struct span text, uint8_t *peg, bool *strange)
{
    const struct name *name = names_find(names, text);
    if (name) {
        *peg = name->peg;
        *strange |= *peg == MOVE_NO_SUCH_PEG;
        return text.at + name->length;
    }
    if (names->number_count && text.at->kind == GLYPH_DIGIT) {
        const struct glyph *end = read_numbered_peg(names, text, item->touches_next, peg);
        *strange |= *peg == MOVE_NO_SUCH_PEG;
        return end;
    }
    if (!names->glued || text.at->kind != GLYPH_LETTER)
        return NULL;
    *strange = true;
    *peg =
        names->alphabet && text.at->fold <= 'z' ? (uint8_t)(text.at->fold - 'a') : MOVE_NO_SUCH_PEG;
    return text.at + 1;
}

static const struct glyph *read_disk(const struct pattern *pattern, struct span text,
                                     struct match *match)
{
    struct move *move = &match->move;
    uint32_t number;
    const struct glyph *end = words_number(text, &number);
    if (move->disk && match->disk_number != number)
        return NULL;
    match->disk_number = number;
    number += 1 - pattern->first_disk;
    move->disk = number >= 1 && number <= MAX_DISKS ? (uint8_t)number : MOVE_NO_SUCH_DISK;
    text.at = glyph_skip_sum((struct span){end, text.end});
    move->several |= text.at != end;
    return text.at;
}

struct progress {
    struct match match;
    unsigned filled;   /* a bit for each slot */
    bool no_thousands; /* "1,024" is two numbers */
    bool has_thousands;
};

static const struct glyph *read_number(struct span text, bool is_step, struct progress *progress)
{
    uint32_t number;
    const struct glyph *end = words_number(text, &number), *last = end;
    if (!progress->no_thousands)
        last = glyph_skip_thousands((struct span){end, text.end}, ",.'_ ");
    progress->has_thousands |= last != end;
    if (is_step)
        progress->match.step = number;
    return last;
}

static const struct glyph *read_state(struct span text)
{
    const struct glyph *end = text.at;
    while (end < text.end && end->line == text.at->line)
        end++;
    return glyph_is_state((struct span){text.at, end}) ? end : NULL;
}

static const struct glyph *read_slot(const struct pattern *pattern, const struct pattern_item *item,
                                     const struct names *names, struct span text,
                                     struct progress *progress)
{
    struct move *move = &progress->match.move;
    if (item->slot == SLOT_STATE)
        return read_state(text);
    if (!is_peg_slot(item->slot)) {
        uint32_t number;
        if (text.at->kind != GLYPH_DIGIT && words_number(text, &number) == text.at)
            return NULL;
        if (item->slot == SLOT_DISK)
            return read_disk(pattern, text, &progress->match);
        return read_number(text, item->slot == SLOT_STEP, progress);
    }
    uint8_t peg = 0, *field = item->slot == SLOT_FROM ? &move->from : &move->to;
    const struct glyph *end = read_peg(item, names, text, &peg, &progress->match.strange_peg);
    if (item->slot == SLOT_SPARE)
        return end;
    if (progress->filled >> item->slot & 1 && *field != peg)
        return NULL;
    progress->filled |= 1U << item->slot;
    *field = peg;
    return end;
}

/* An ending is passed over, unless the template spells out what stands there. */
static const struct glyph *pass_ending(const struct pattern *pattern, int next, struct span text)
{
    const struct glyph *at = text.at;
    for (; next < pattern->count && !pattern->items[next].slot; next++, at++)
        if (at == text.end || at->fold != pattern->items[next].fold)
            return words_skip_ending(text);
    return at > text.at ? text.at : words_skip_ending(text);
}

/* Returns the end of the match, or NULL. */
static inline const struct glyph *read_items(const struct pattern *pattern,
                                             const struct names *names, struct span text,
                                             struct progress *progress)
{
    const struct glyph *at = text.at;
    for (int i = 0; i < pattern->count; i++) {
        const struct pattern_item *item = &pattern->items[i];
        if (at == text.end)
            return NULL;
        if (!item->slot) {
            if (at++->fold != item->fold)
                return NULL;
            continue;
        }
        at = read_slot(pattern, item, names, (struct span){at, text.end}, progress);
        if (!at)
            return NULL;
        if (at < text.end && !at->spaced && !glyph_continues(at))
            at = pass_ending(pattern, i + 1, (struct span){at, text.end});
    }
    return at;
}

bool pattern_match(const struct pattern *pattern, const struct names *names, struct span text,
                   struct match *match)
{
    struct progress progress = {0};
    const struct glyph *end = read_items(pattern, names, text, &progress);
    if (!end && progress.has_thousands) {
        progress = (struct progress){.no_thousands = true};
        end = read_items(pattern, names, text, &progress);
    }
    if (!end)
        return false;
    *match = progress.match;
    match->text = (struct span){text.at, end};
    if (pattern->unfilled)
        match->move.disk = MOVE_NO_SUCH_DISK;
    return end - text.at <= PATTERN_REACH;
}

/* A search for a damaged move. Only a wordy pattern is still recognisable with a typo in it. */
struct near_match {
    const struct pattern *pattern;
    const struct names *names;
    bool wordy;
    bool open_end; /* other text may follow */
};

static bool fits(const struct near_match *near_match, int next, struct span text, int slips);

/* The slot holds what it should, or at the price of a slip, nothing or a short run of anything. */
static bool fits_slot(const struct near_match *near_match, int next, struct span text, int slips)
{
    enum { LONGEST_GARBLE = 12 };
    const struct pattern *pattern = near_match->pattern;
    struct progress progress = {0};
    struct span rest = text;
    if (text.at < text.end)
        rest.at = read_slot(pattern, &pattern->items[next], near_match->names, text, &progress);
    if (rest.at && rest.at > text.at) {
        rest.at = pass_ending(pattern, next + 1, rest);
        if (fits(near_match, next + 1, rest, slips))
            return true;
    }
    for (rest = text; slips > 0 && rest.at - text.at <= LONGEST_GARBLE; rest.at++) {
        if (glyph_is_boundary(text, rest.at) && fits(near_match, next + 1, rest, slips - 1))
            return true;
        if (rest.at == rest.end || (rest.at > text.at && rest.at->spaced))
            break;
    }
    return false;
}

/* A word that leads to a peg, as in "Tower{to}", may be lost with it. That is two slips. */
static bool fits_without_word(const struct near_match *near_match, int next, struct span text,
                              int slips)
{
    const struct pattern *pattern = near_match->pattern;
    if (slips < 2 || !pattern->items[next].starts_word)
        return false;
    do
        next++;
    while (next < pattern->count && !pattern->items[next].slot &&
           !pattern->items[next].starts_word);
    return next < pattern->count && is_peg_slot(pattern->items[next].slot) &&
           fits_slot(near_match, next, text, slips - 1);
}

/* Can the items from `next` on be made to match the text with this many slips? */
static bool fits(const struct near_match *near_match, int next, struct span text, int slips)
{
    const struct pattern *pattern = near_match->pattern;
    for (; next < pattern->count && !pattern->items[next].slot; next++, text.at++) {
        if (fits_without_word(near_match, next, text, slips))
            return true;
        if (text.at == text.end || pattern->items[next].fold != text.at->fold)
            break;
    }
    if (next == pattern->count)
        return near_match->wordy || near_match->open_end || glyph_only_symbols(text);
    if (pattern->items[next].slot)
        return fits_slot(near_match, next, text, slips);
    if (slips == 0 || !near_match->wordy)
        return false;
    struct span shorter = {text.at + (text.at < text.end), text.end};
    return fits(near_match, next + 1, text, slips - 1) ||
           fits(near_match, next, shorter, slips - 1) ||
           fits(near_match, next + 1, shorter, slips - 1);
}

bool pattern_nearly_matches(const struct pattern *pattern, const struct names *names,
                            struct span text, bool open_end)
{
    enum { WORDY = 8 };
    struct near_match near_match = {pattern, names, pattern->plain_count >= WORDY, open_end};
    return fits(&near_match, 0, text, near_match.wordy ? 2 : 1);
}

bool pattern_core_nearly_matches(const struct pattern *pattern, const struct names *names,
                                 struct span text)
{
    enum { SHORTEST_CORE = 6 };
    struct near_match near_match = {pattern, names, true, true};
    int first = 0;
    while (!pattern->items[first].slot)
        first++;
    if (pattern->items[first].slot != SLOT_DISK || pattern->count - first < SHORTEST_CORE)
        return false;
    for (; text.at < text.end; text.at = glyph_skip(text))
        if (text.at->kind == GLYPH_DIGIT && fits(&near_match, first, text, 1))
            return true;
    return false;
}
