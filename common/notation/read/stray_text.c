/* Ignoring text is how a wrong solution could pass, so each piece is searched for a lost move. */
#include "notation/read/stray_text.h"

#include <stdlib.h>

#include "base/memory.h"
#include "notation/scan/token.h"
#include "notation/scan/words.h"

enum { CANDIDATE_KINDS = 512, LONGEST_PROMPT = 200 };

/* What a piece of text says about pegs. */
struct remark {
    uint64_t key; /* its words alone, because boards vary in everything else */
    int mentions;
    unsigned pegs;
    int other_numbers;
    bool has_words;
    int letters;   /* outside the names of pegs */
    bool in_order; /* the pegs come as A, B, C */
    int first_peg, second_peg;
    struct span link; /* between the first two mentions */
    bool numbers_a_disk;
    bool has_negative;
};

static void add_mention(struct remark *remark, const struct token *token, int peg)
{
    if (remark->mentions == 0) {
        remark->first_peg = peg;
        remark->link = (struct span){token->text.end, token->text.end};
    } else if (remark->mentions == 1) {
        remark->second_peg = peg;
        remark->link.end = token->text.at;
    }
    remark->in_order &= peg == remark->mentions++;
    remark->pegs |= 1U << peg;
}

static bool is_disk_number(struct span text, const struct token *token)
{
    const struct glyph *at = token->text.at;
    return token->kind == TOKEN_NUMBER && at > text.at &&
           words_announce_disk((struct span){at - text.at > 16 ? at - 16 : text.at, at});
}

static bool is_negative(struct span text, const struct token *token)
{
    const struct glyph *at = token->text.at;
    return token->kind == TOKEN_NUMBER && at > text.at && !at->spaced && at[-1].fold == '-' &&
           at[-1].spaced && at[-1].repeat == 1;
}

static struct remark remark_of(const struct grammar *grammar, struct span text)
{
    struct remark remark = {.in_order = true};
    for (const struct glyph *at = text.at; at < text.end;) {
        struct token token = token_read(&grammar->names, text, at);
        int peg = token_peg(&token, &grammar->names);
        bool is_disk = remark.has_words && is_disk_number(text, &token);
        remark.numbers_a_disk |= is_disk;
        remark.has_negative |= is_negative(text, &token);
        if (peg < MAX_PEGS && !is_disk && !is_negative(text, &token))
            add_mention(&remark, &token, peg);
        else if (token.kind == TOKEN_NUMBER)
            remark.other_numbers++;
        else
            remark.letters += at->kind == GLYPH_IDEOGRAPH ? 2 : at->kind == GLYPH_LETTER;
        remark.has_words = remark.letters > 0;
        if (at->kind >= GLYPH_LETTER)
            remark.key = glyph_hash(remark.key, token_class(&token));
        at = token.next;
    }
    remark.key = glyph_hash(remark.key, remark.mentions >= 2 && words_give_direction(remark.link));
    return remark;
}

/* A banner may be very like a move, but it carries the tower from its start. */
static bool is_banner(struct span text, const struct remark *remark, struct stray_place place)
{
    if (__builtin_popcount(remark->pegs) < 2 || remark->first_peg != place.start_peg ||
        remark->numbers_a_disk || words_in(lexicon_from, remark->link) ||
        !(words_give_direction(remark->link) || words_in(lexicon_summary, remark->link) ||
          remark->in_order))
        return false;
    return words_in(lexicon_summary, text) || (remark->in_order && remark->mentions > 2) ||
           (remark->has_words && !remark->other_numbers && !words_in(lexicon_disk, text));
}

static bool resembles_a_wording(const struct grammar *grammar, struct span text, bool open_end)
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

/* It may stand after decoration or after a prompt. */
static bool is_damaged_move(const struct grammar *grammar, struct span text,
                            const struct remark *remark, struct stray_place place)
{
    if ((!remark->mentions && !remark->numbers_a_disk) || is_banner(text, remark, place))
        return false;
    /* Where moves share a line, a wording may have been cut at the wrong place. */
    if (place.beside_move && remark->mentions <= 1 + (grammar->names.number_count > 0) &&
        pattern_core_nearly_matches(grammar->patterns, &grammar->names, text))
        return true;
    bool may_start = true;
    for (struct span rest = text; rest.at < rest.end; rest.at++) {
        if (may_start &&
            resembles_a_wording(grammar, rest, place.beside_move && place.after_move) &&
            (rest.at == text.at || remark_of(grammar, rest).mentions))
            return true;
        may_start = (may_start && rest.at->kind == GLYPH_SYMBOL) || glyph_in(rest.at, ":?");
    }
    return false;
}

/* Pegs with no words, as in "C A", "2: C -> A" or "1 3 D", but not a heading or a sum. */
static bool is_bare_move(const struct grammar *grammar, struct span text,
                         const struct remark *remark)
{
    if (remark->letters > 1 || remark->mentions < 2 || (remark->in_order && remark->mentions > 2))
        return false;
    for (; text.at < text.end && !grammar->names.count; text.at++)
        if (glyph_in(text.at, "^*/+.[") || (text.at->fold == '=' && !words_give_direction(text)))
            return false;
    return remark->mentions == 2 || glyph_only_symbols(remark->link);
}

/* The words that lead up to the second peg, without a prompt. */
static struct span lead_of(struct span text, const struct remark *remark)
{
    struct span prompt = words_last(lexicon_prompt, (struct span){text.at, remark->link.at});
    for (const struct glyph *at = prompt.end; at && at < remark->link.at; at++)
        if (glyph_in(at, ":?"))
            return (struct span){at, remark->link.end};
    return (struct span){text.at, remark->link.end};
}

/* A summary carries the whole tower from its start. Anything else with a direction is a move. */
static bool is_worded_move(struct span text, const struct remark *remark, struct stray_place place)
{
    enum { SHORT_LINK = 8 };
    struct span link = remark->link;
    if (remark->mentions < 2 || words_in(lexicon_summary, lead_of(text, remark)))
        return false;
    if (!words_give_direction(link))
        return remark->numbers_a_disk && words_in(lexicon_from, (struct span){text.at, link.at});
    if (remark->numbers_a_disk)
        return true;
    bool reversed =
        words_reverse((struct span){text.at, link.at}, link, (struct span){link.end, text.end});
    if (place.start_peg < 0 ||
        (reversed ? remark->second_peg : remark->first_peg) == place.start_peg)
        return false;
    return glyph_only_symbols(link) || (remark->mentions == 2 && !words_in(lexicon_summary, text) &&
                                        (place.after_move || link.end - link.at <= SHORT_LINK));
}

/* "None", -1 and the like beside a peg. A question mark counts only where it stands apart. */
static bool has_missing_value(struct span text, const struct remark *remark)
{
    if (!remark->mentions || remark->mentions > 2)
        return false;
    struct span nothing = words_last(lexicon_nothing, text);
    if (!nothing.at)
        return remark->has_negative && !remark->has_words;
    return nothing.at->kind != GLYPH_SYMBOL ||
           (!remark->has_words && (nothing.at->spaced || nothing.at == text.at));
}

/* One peg, and an arrow that no other peg answers. */
static bool has_loose_arrow(const struct grammar *grammar, struct span text,
                            const struct remark *remark)
{
    return remark->mentions == 1 && (grammar->names.count || !remark->has_words) &&
           words_in(lexicon_right_arrows, text) != words_in(lexicon_left_arrows, text);
}

static enum stray judge_beside_move(const struct grammar *grammar, const struct remark *remark,
                                    struct stray_place place)
{
    bool may_be_echoed_input = !place.after_move && !grammar->names.count;
    if (remark->mentions && (remark->numbers_a_disk || !(remark->has_words || may_be_echoed_input)))
        return STRAY_ANYWHERE;
    return remark->mentions || (!remark->has_words && grammar->names.number_count)
               ? STRAY_BETWEEN_MOVES
               : STRAY_NEVER;
}

/* Two pegs written as one number, in a notation that writes them so. */
static bool has_glued_pegs(const struct grammar *grammar, struct span text)
{
    struct match match;
    for (; text.at < text.end && grammar->patterns->items->touches_next; text.at = glyph_skip(text))
        if (grammar_match(grammar, text, &match) && !match.strange_peg &&
            match.text.end == glyph_skip(text))
            return true;
    return false;
}

/* One peg is enough where the rest of the text could be the rest of a move. */
static bool is_half_a_move(const struct grammar *grammar, struct span text,
                           const struct remark *remark)
{
    return remark->mentions && (!remark->has_words || remark->numbers_a_disk ||
                                !grammar->patterns->plain_count || words_give_direction(text));
}

static enum stray judge(const struct grammar *grammar, struct span text, struct stray_place place)
{
    struct remark remark = remark_of(grammar, text);
    if (is_damaged_move(grammar, text, &remark, place) || is_bare_move(grammar, text, &remark) ||
        is_worded_move(text, &remark, place) || has_missing_value(text, &remark) ||
        has_loose_arrow(grammar, text, &remark))
        return STRAY_ANYWHERE;
    if (place.beside_move)
        return judge_beside_move(grammar, &remark, place);
    if (remark.mentions >= 2 || is_half_a_move(grammar, text, &remark) ||
        has_glued_pegs(grammar, text))
        return STRAY_BETWEEN_MOVES;
    return STRAY_NEVER;
}

static struct span first_clause(struct span text)
{
    const struct glyph *end = text.at;
    while (end < text.end && end->kind == GLYPH_SYMBOL)
        end++;
    while (end < text.end && end->fold != ';')
        end++;
    return (struct span){text.at, end};
}

/* Where moves share a line, closing words could hide a damaged last one. */
enum stray stray_text_judge(const struct grammar *grammar, struct span text,
                            struct stray_place place)
{
    struct span clause = first_clause(text);
    if (place.beside_move && place.after_move && clause.end < text.end &&
        judge(grammar, clause, place) == STRAY_ANYWHERE)
        return STRAY_ANYWHERE;
    return judge(grammar, text, place);
}

bool stray_text_hides_move(const struct grammar *grammar, struct span text,
                           struct stray_place place)
{
    struct remark remark = remark_of(grammar, text);
    return is_damaged_move(grammar, text, &remark, place) ||
           (remark.numbers_a_disk && is_worded_move(text, &remark, place));
}

bool stray_text_opens_banner(struct span before, const struct pattern *pattern)
{
    if (before.end - before.at > LONGEST_PROMPT)
        before.at = before.end - LONGEST_PROMPT;
    if (!before.end->spaced || before.end[-1].kind == GLYPH_SYMBOL)
        return false;
    if (!pattern->open_start && words_end(lexicon_from, before))
        return true;
    bool starts_a_sentence = !pattern->items->slot && glyph_is_capital(before.end);
    return !starts_a_sentence && !words_in(lexicon_prompt, before) &&
           words_in(lexicon_summary, before);
}

bool stray_text_closes_banner(const struct grammar *grammar, struct span after)
{
    struct remark remark = remark_of(grammar, after);
    return remark.mentions == 1 && remark.has_words && words_in(lexicon_summary, after);
}

static bool is_aside(const struct grammar *grammar, struct span line, const struct remark *remark)
{
    if (!remark->has_words)
        return false;
    if (remark->mentions == 1)
        return grammar->patterns->plain_count && !remark->numbers_a_disk &&
               !resembles_a_wording(grammar, line, false);
    return (grammar->names.count && __builtin_popcount(remark->pegs) > 2) ||
           words_in(lexicon_summary, line);
}

struct kind {
    uint64_t key;
    size_t lines;
    bool is_aside; /* a trace, or a remark on one peg */
};

/* A damaged move has no more words than a board has, but is never of one kind with it. */
static uint64_t kind_of(const struct grammar *grammar, struct span line,
                        const struct remark *remark)
{
    if (grammar->patterns->plain_count)
        return glyph_hash(remark->key, resembles_a_wording(grammar, line, false));
    bool is_heading =
        remark->mentions && remark->link.at < line.end && glyph_in(remark->link.at, ":=");
    return glyph_hash(remark->key, is_heading);
}

static void count_kind(struct kind *kinds, const struct grammar *grammar, struct span line)
{
    struct remark remark = remark_of(grammar, line);
    if (!remark.mentions)
        return;
    uint64_t key = kind_of(grammar, line, &remark);
    struct kind *kind = kinds;
    while (kind < kinds + CANDIDATE_KINDS - 1 && kind->lines && kind->key != key)
        kind++;
    if (kind->lines && kind->key != key)
        return;
    if (kind->lines++ == 0)
        kind->is_aside = is_aside(grammar, line, &remark);
    kind->key = key;
}

void known_lines_learn(struct known_lines *known_lines, const struct grammar *grammar,
                       const struct sample *sample)
{
    struct kind *kinds = memory_new(CANDIDATE_KINDS, sizeof *kinds);
    size_t moves = 0;
    for (size_t i = 0; i < sample->line_count; i++) {
        if (grammar_fills(grammar, sample->lines[i]))
            moves++;
        else
            count_kind(kinds, grammar, sample->lines[i]);
    }
    known_lines->count = 0;
    for (const struct kind *kind = kinds; kind < kinds + CANDIDATE_KINDS && moves; kind++)
        if (kind->lines >= 2 && (kind->is_aside || kind->lines * 2 >= moves) &&
            known_lines->count < KNOWN_LINES_KINDS)
            known_lines->keys[known_lines->count++] = kind->key;
    free(kinds);
}

bool known_lines_has(const struct known_lines *known_lines, const struct grammar *grammar,
                     struct span line)
{
    if (!known_lines->count)
        return false;
    struct remark remark = remark_of(grammar, line);
    uint64_t key = kind_of(grammar, line, &remark);
    for (int i = 0; i < known_lines->count; i++)
        if (known_lines->keys[i] == key)
            return true;
    return false;
}
