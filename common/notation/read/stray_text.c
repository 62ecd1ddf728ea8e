/* Ignoring text is how a wrong solution could pass, so each piece is searched for a lost move. */
#include "notation/read/stray_text.h"

#include "base/memory.h"
#include "notation/infer/titles.h"
#include "notation/scan/words.h"
#include "notation/weights.h"

/* A banner may be very like a move, but it carries the tower from its start. */
static bool is_banner(const struct stray_text *piece)
{
    const struct mentions *mentions = piece->mentions;
    struct span text = mentions->text;
    if (__builtin_popcount(mentions->pegs) < 2 || mentions->first_peg != piece->start_peg ||
        mentions->numbers_a_disk || words_in(lexicon_from, mentions->link) ||
        !(words_give_direction(mentions->link) || words_in(lexicon_summary, mentions->link) ||
          mentions->in_order))
        return false;
    return words_in(lexicon_summary, text) || (mentions->in_order && mentions->count > 2) ||
           (mentions->has_words && !mentions->other_numbers && !words_in(lexicon_disk, text));
}

/* It may stand after decoration or after a prompt. */
static bool is_damaged_move(const struct stray_text *piece)
{
    const struct grammar *grammar = piece->grammar;
    const struct mentions *mentions = piece->mentions;
    struct span text = mentions->text;
    if ((!mentions->count && !mentions->numbers_a_disk) || is_banner(piece))
        return false;
    /* Where moves share a line, a wording may have been cut at the wrong place. */
    if (piece->beside_move && mentions->count <= 1 + (grammar->names.number_count > 0) &&
        pattern_core_nearly_matches(grammar->patterns, &grammar->names, text))
        return true;
    bool may_start = true;
    for (struct span rest = text; rest.at < rest.end; rest.at++) {
        if (may_start &&
            grammar_nearly_matches(grammar, rest, piece->beside_move && piece->after_move) &&
            (rest.at == text.at || mentions_find(&grammar->names, rest).count))
            return true;
        may_start = (may_start && rest.at->kind == GLYPH_SYMBOL) || glyph_in(rest.at, ":?");
    }
    return false;
}

/* Pegs with no words, as in "C A", "2: C -> A" or "1 3 D", but not a heading or a sum. */
static bool is_bare_move(const struct stray_text *piece)
{
    const struct mentions *mentions = piece->mentions;
    struct span text = mentions->text;
    if (mentions->letters > 1 || mentions->count < 2 || (mentions->in_order && mentions->count > 2))
        return false;
    for (; text.at < text.end && !piece->grammar->names.count; text.at++)
        if (glyph_in(text.at, "^*/+.[") || (text.at->fold == '=' && !words_give_direction(text)))
            return false;
    return mentions->count == 2 || glyph_only_symbols(mentions->link);
}

/* The words that lead up to the second peg, without a prompt. */
static struct span lead_of(struct span text, const struct mentions *mentions)
{
    struct span prompt = words_last(lexicon_prompt, (struct span){text.at, mentions->link.at});
    for (const struct glyph *at = prompt.end; at && at < mentions->link.at; at++)
        if (glyph_in(at, ":?"))
            return (struct span){at, mentions->link.end};
    return (struct span){text.at, mentions->link.end};
}

/* A summary carries the whole tower from its start. Anything else with a direction is a move. */
static bool is_worded_move(const struct stray_text *piece)
{
    const struct mentions *mentions = piece->mentions;
    struct span text = mentions->text;
    struct span link = mentions->link;
    if (mentions->count < 2 || words_in(lexicon_summary, lead_of(text, mentions)))
        return false;
    if (!words_give_direction(link))
        return mentions->numbers_a_disk && words_in(lexicon_from, (struct span){text.at, link.at});
    if (mentions->numbers_a_disk)
        return true;
    bool reversed =
        words_reverse((struct span){text.at, link.at}, link, (struct span){link.end, text.end});
    if (piece->start_peg < 0 ||
        (reversed ? mentions->second_peg : mentions->first_peg) == piece->start_peg)
        return false;
    return glyph_only_symbols(link) || (mentions->count == 2 && !words_in(lexicon_summary, text) &&
                                        (piece->after_move || link.end - link.at <= SHORT_LINK));
}

/* "None", -1 and the like beside a peg. A question mark counts only where it stands apart. */
static bool has_missing_value(const struct stray_text *piece)
{
    const struct mentions *mentions = piece->mentions;
    struct span text = mentions->text;
    if (!mentions->count || mentions->count > 2)
        return false;
    struct span nothing = words_last(lexicon_nothing, text);
    if (!nothing.at)
        return mentions->has_negative && !mentions->has_words;
    return nothing.at->kind != GLYPH_SYMBOL ||
           (!mentions->has_words && (nothing.at->spaced || nothing.at == text.at));
}

/* One peg, and an arrow that no other peg answers. */
static bool has_loose_arrow(const struct stray_text *piece)
{
    const struct mentions *mentions = piece->mentions;
    struct span text = mentions->text;
    return mentions->count == 1 && (piece->grammar->names.count || !mentions->has_words) &&
           words_arrow(text);
}

/* Two pegs written as one number, in a notation that writes them so. */
static bool has_glued_pegs(const struct stray_text *piece)
{
    const struct grammar *grammar = piece->grammar;
    struct span text = piece->mentions->text;
    struct match match;
    for (; text.at < text.end && grammar->patterns->items->touches_next; text.at = glyph_skip(text))
        if (grammar_match(grammar, text, &match) && !match.strange_peg &&
            match.text.end == glyph_skip(text))
            return true;
    return false;
}

/* One peg is enough where the rest of the text could be the rest of a move. */
static bool is_half_a_move(const struct stray_text *piece)
{
    const struct mentions *mentions = piece->mentions;
    return mentions->count &&
           (!mentions->has_words || mentions->numbers_a_disk ||
            !piece->grammar->patterns->plain_count || words_give_direction(mentions->text));
}

static bool is_peg_beside_move(const struct stray_text *piece)
{
    const struct mentions *mentions = piece->mentions;
    bool may_be_echoed_input = !piece->after_move && !piece->grammar->names.count;
    return piece->beside_move && mentions->count &&
           (mentions->numbers_a_disk || !(mentions->has_words || may_be_echoed_input));
}

static bool may_be_peg_beside_move(const struct stray_text *piece)
{
    return piece->beside_move && (piece->mentions->count || (!piece->mentions->has_words &&
                                                             piece->grammar->names.number_count));
}

static bool names_two_pegs(const struct stray_text *piece)
{
    return piece->mentions->count >= 2 || (!piece->beside_move && has_glued_pegs(piece));
}

enum { DAMAGED_MOVE, WORDED_MOVE = 2 };

/* The gravest first. */
static const struct stray_rule rules[] = {
    [DAMAGED_MOVE] = {{.name = "damaged-move", .description = "it is like the moves, but damaged"},
                      STRAY_ANYWHERE,
                      is_damaged_move},
    {{.name = "bare-move", .description = "it has two pegs and no words"},
     STRAY_ANYWHERE,
     is_bare_move},
    [WORDED_MOVE] = {{.name = "worded-move", .description = "it is a move in other words"},
                     STRAY_ANYWHERE,
                     is_worded_move},
    {{.name = "missing-value", .description = "it has a peg and a value such as None"},
     STRAY_ANYWHERE,
     has_missing_value},
    {{.name = "loose-arrow", .description = "it has an arrow and only one peg"},
     STRAY_ANYWHERE,
     has_loose_arrow},
    {{.name = "extra-peg", .description = "there is a peg too many beside a move"},
     STRAY_ANYWHERE,
     is_peg_beside_move},
    {{.name = "beside-move", .description = "the text beside a move may name a peg"},
     STRAY_BETWEEN_MOVES,
     may_be_peg_beside_move},
    {{.name = "two-pegs", .description = "it names two pegs, so it may not stand between moves"},
     STRAY_BETWEEN_MOVES,
     names_two_pegs},
    {{.name = "half-move",
      .description = "it may be half a move, so it may not stand between moves"},
     STRAY_BETWEEN_MOVES,
     is_half_a_move},
    {{.name = "other-text", .description = "ignored, since nothing in it is like a move"},
     STRAY_NEVER,
     NULL},
};

static const struct stray_rule *first_rule(const struct stray_text *piece)
{
    const struct stray_rule *rule = rules;
    while (rule->applies && !rule->applies(piece))
        rule++;
    return rule;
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
const struct stray_rule *stray_text_judge(const struct stray_text *piece)
{
    struct span text = piece->mentions->text, clause = first_clause(text);
    if (piece->beside_move && piece->after_move && clause.end < text.end) {
        struct mentions mentions = mentions_find(&piece->grammar->names, clause);
        struct stray_text start = *piece;
        start.mentions = &mentions;
        const struct stray_rule *rule = first_rule(&start);
        if (rule->stray == STRAY_ANYWHERE)
            return rule;
    }
    return first_rule(piece);
}

const struct stray_rule *stray_text_judge_allowed(const struct stray_text *piece)
{
    if (is_damaged_move(piece))
        return &rules[DAMAGED_MOVE];
    return piece->mentions->numbers_a_disk && is_worded_move(piece) ? &rules[WORDED_MOVE] : NULL;
}

/* The text up to the first peg. */
static struct span before_pegs(const struct mentions *mentions)
{
    struct span before = {mentions->text.at, mentions->link.at - 1};
    while (before.end > before.at && glyph_continues(before.end))
        before.end--;
    return before;
}

/* With numbered pegs, a count of disks or moves may pass for a third mention. */
static bool goes_whole_way(const struct stray_text *piece, const struct puzzle *puzzle)
{
    const struct mentions *mentions = piece->mentions;
    int first = mentions->first_peg, second = mentions->second_peg;
    if (mentions->count < 2 || mentions->numbers_a_disk)
        return false;
    if (mentions->count > 2)
        return piece->start_peg >= 0 && mentions->pegs >> piece->start_peg & 1 &&
               (first == piece->start_peg || piece->grammar->names.number_count);
    return titles_is_whole_way(puzzle, first, second) ||
           (words_in(lexicon_from, mentions->link) && titles_is_whole_way(puzzle, second, first));
}

/* More pegs than any title names, and hardly a word between them. */
static bool is_list(const struct mentions *mentions)
{
    return mentions->count >= 2 * FEW_MOVES && glyph_only_symbols(mentions->link) &&
           !mentions->other_numbers;
}

/* The text after the second peg. */
static struct span after_pegs(const struct mentions *mentions)
{
    const struct glyph *end = mentions->text.end;
    return (struct span){glyph_skip((struct span){mentions->link.end, end}), end};
}

/* "[A -> C]" above moves that are written in another way. */
static bool is_heading(const struct stray_text *piece)
{
    const struct mentions *mentions = piece->mentions;
    return !piece->after_move && mentions->count == 2 && !mentions->other_numbers &&
           !mentions->has_words && words_arrow(mentions->link) == DIRECTION_FORWARD &&
           titles_is_heading(before_pegs(mentions), after_pegs(mentions));
}

bool stray_text_is_title(const struct stray_text *piece, const struct puzzle *puzzle)
{
    const struct mentions *mentions = piece->mentions;
    return goes_whole_way(piece, puzzle) && !is_list(mentions) &&
           !words_in(lexicon_nothing, mentions->text) &&
           (titles_read_words(before_pegs(mentions)) == TITLE_WORDS_TITLE || is_heading(piece));
}

static bool has_moves_in(const struct stray_text *piece, struct names names)
{
    struct span text = piece->mentions->text;
    struct mentions other = mentions_find(&names, text);
    if (is_list(&other) && piece->after_move && !piece->mentions->count)
        return true;
    return other.count >= 2 && other.first_peg != other.second_peg &&
           other.count > piece->mentions->count && !words_in(lexicon_summary, text) &&
           !words_in(lexicon_prompt, text) && !words_in(lexicon_banner, text) &&
           (words_give_direction(other.link) ||
            (!other.has_words && other.link.at == other.link.end && other.count == 2));
}

/* A move, or a list of them, that calls the pegs by numbers where the moves use letters, or so. */
static bool has_other_names(const struct stray_text *piece, int pegs)
{
    if (!piece->grammar->names.alphabet && has_moves_in(piece, names_letters(pegs)))
        return true;
    return glyph_any_in(piece->mentions->text, "0123456789") &&
           (has_moves_in(piece, names_numbers(pegs, 1)) ||
            has_moves_in(piece, names_numbers(pegs, 0)));
}

/* Does a line after a solution, which names some peg, only comment on it? */
static bool is_closing_remark(const struct stray_text *piece, const struct puzzle *puzzle)
{
    const struct mentions *mentions = piece->mentions;
    struct span text = mentions->text;
    bool sums_up = words_in(lexicon_summary, text) || words_in(lexicon_total, text);
    if (mentions->numbers_a_disk || !mentions->has_words)
        return mentions->in_order && mentions->count > 2;
    if (mentions->count < 2)
        return sums_up || !words_in(lexicon_disk, text) || !words_give_direction(text);
    if (words_in(lexicon_prompt, text) || words_in(lexicon_banner, text))
        sums_up |= !words_in(lexicon_disk, text) && !words_in(lexicon_from, text);
    if (!words_give_direction(mentions->link))
        return sums_up || mentions->count > 2 || piece->grammar->names.number_count;
    if (goes_whole_way(piece, puzzle))
        return sums_up || words_in(lexicon_title, after_pegs(mentions));
    return sums_up && piece->grammar->names.number_count &&
           mentions->first_peg != mentions->second_peg && !words_in(lexicon_disk, text);
}

static const struct stray_rule other_moves = {
    .rule = {.name = "other-moves", .description = "it may hold moves in another notation"},
    .stray = STRAY_DOUBTED};
static const struct stray_rule remark = {
    .rule = {.name = "closing-remark", .description = "ignored, since it comments on a solution"}};

const struct stray_rule *stray_text_judge_outside(const struct stray_text *piece,
                                                  const struct puzzle *puzzle,
                                                  const struct stray_rule *rule)
{
    if (rule == &rules[WORDED_MOVE] && !piece->mentions->numbers_a_disk &&
        titles_read_words(before_pegs(piece->mentions)) == TITLE_WORDS_TITLE)
        return &other_moves;
    if (rule->stray == STRAY_ANYWHERE)
        return rule;
    if ((is_list(piece->mentions) && !piece->grammar->names.number_count) ||
        (piece->after_move && (is_list(piece->mentions) || has_other_names(piece, puzzle->pegs))))
        return rule->stray && piece->after_move ? rule : &other_moves;
    return rule->stray && piece->after_move && is_closing_remark(piece, puzzle) ? &remark : rule;
}
