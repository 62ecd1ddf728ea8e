#include "notation/read/classify.h"

#include "notation/scan/words.h"

enum { LONGEST_PROMPT = 200 };

static void study(struct line *line)
{
    const struct reading *reading = line->reading;
    if (line->is_studied)
        return;
    line->mentions = mentions_find(&reading->grammar.names, line->text);
    line->is_known = known_lines_has(&reading->known_lines, &reading->grammar, &line->mentions);
    line->is_studied = true;
}

static bool is_clear_after(const struct line *line, struct span after)
{
    struct match next;
    for (; after.at < after.end; after.at++) {
        if (grammar_match(&line->reading->grammar, after, &next) && !next.strange_peg)
            return true;
        if (after.at->kind != GLYPH_SYMBOL)
            return false;
    }
    return true;
}

/* A move does not start or end in the middle of a word, unless a prompt or a move is glued on. */
static bool has_clean_edges(const struct line *line, const struct line_match *found)
{
    struct span text = found->match.text, before = found->before;
    if (before.at < before.end && text.at->kind == GLYPH_DIGIT && !text.at->spaced &&
        text.at[-1].fold == '-' && text.at[-1].repeat == 1 &&
        (before.end - before.at == 1 || before.end[-2].kind == GLYPH_SYMBOL || text.at[-1].spaced))
        return false;
    if (before.at < before.end && glyph_continues(text.at) &&
        (text.at->kind == GLYPH_DIGIT || found->pattern->items->slot == SLOT_DISK ||
         line->after_move || !found->pattern->plain_count || !is_clear_after(line, found->after)))
        return false;
    if (found->after.at == found->after.end || !glyph_continues(text.end))
        return true;
    bool new_sentence = glyph_is_capital(text.end) && text.end + 1 < found->after.end &&
                        glyph_continues(text.end + 1) && !glyph_is_capital(text.end + 1);
    return (new_sentence && found->pattern->plain_count) || is_clear_after(line, found->after);
}

/* A peg that does not exist makes an illegal move, but only where nothing else could be meant. */
static bool is_plainly_a_move(const struct line *line, const struct line_match *found)
{
    const struct pattern *pattern = found->pattern;
    const struct move *move = &found->match.move;
    int pegs = line->pegs;
    if (!(found->clear_before || pattern->open_start) ||
        !(pattern->open_end || is_clear_after(line, found->after)))
        return false;
    if (move->from < pegs || move->to < pegs)
        return true;
    return !pattern->open_start && (pattern->plain_count || !pattern->items->touches_next) &&
           (line->after_move || pattern->plain_count > 1);
}

/* Does this text, just before a match, make a banner of it? */
static bool opens_banner(const struct line *line, struct span before, const struct pattern *pattern)
{
    if (before.end - before.at > LONGEST_PROMPT)
        before.at = before.end - LONGEST_PROMPT;
    if (!before.end->spaced || before.end[-1].kind == GLYPH_SYMBOL)
        return false;
    if (!pattern->open_start && words_end(lexicon_from, before))
        return true;
    bool starts_a_sentence = !pattern->items->slot && glyph_is_capital(before.end);
    return !starts_a_sentence && line->title != TITLE_FIRST_MOVE &&
           !words_in(lexicon_prompt, before) && words_in(lexicon_summary, before);
}

static const struct puzzle *puzzle_of(const struct line *line)
{
    return &line->sink->referee.puzzle;
}

static bool is_title(const struct line *line)
{
    return line->title == TITLE_CERTAIN || line->title == TITLE_LIKELY;
}

static bool is_in_title(struct line *line, const struct line_match *found)
{
    (void)found;
    return is_title(line);
}

/* A match by itself on a line, but for some words, that goes from the start to the goal. */
static bool is_worded_whole_way(const struct line *line, const struct line_match *found)
{
    struct move move = found->match.move;
    struct match next;
    return line->after_move && !line->has_move && !line->is_long &&
           titles_is_whole_way(puzzle_of(line), move.from, move.to) &&
           titles_is_set_apart(found->before, found->after) &&
           !grammar_find(&line->reading->grammar, found->after, &next);
}

/* Once the tower has arrived, no move of that solution could leave the start. */
static bool is_in_footer(struct line *line, const struct line_match *found)
{
    if (!is_worded_whole_way(line, found) || found->match.move.disk == 1)
        return false;
    enum title_words words = titles_read_words(found->before);
    bool is_exception = line->reading->titles.moves_are_bare;
    if (words == TITLE_WORDS_TITLE)
        return is_exception || move_sink_is_solved(line->sink);
    return words == TITLE_WORDS_UNKNOWN && is_exception && !found->match.move.disk &&
           move_sink_is_solved(line->sink);
}

bool classify_may_be_footer(const struct line *line, const struct line_match *found)
{
    if (found->match.move.disk || !line->reading->titles.moves_are_bare ||
        !is_worded_whole_way(line, found))
        return false;
    if (titles_is_heading(found->before, found->after) && found->clear_before)
        return true;
    if (found->clear_before)
        return found->after.at->spaced && !glyph_is_capital(found->after.at) &&
               (words_in(lexicon_summary, found->after) || words_in(lexicon_title, found->after));
    return titles_read_words(found->before) != TITLE_WORDS_PROMPT;
}

static bool cuts_a_word(struct line *line, const struct line_match *found)
{
    return !has_clean_edges(line, found);
}

static bool names_no_peg(struct line *line, const struct line_match *found)
{
    return found->match.strange_peg && !is_plainly_a_move(line, found);
}

static bool stands_among_moves(struct line *line, const struct line_match *found)
{
    return line->has_move || (found->clear_before && glyph_only_symbols(found->after) &&
                              !is_title(line) && !is_in_footer(line, found));
}

static bool ends_a_banner(struct line *line, const struct line_match *found)
{
    return !found->clear_before && opens_banner(line, found->before, found->pattern);
}

static bool may_have_text(struct line *line, const struct line_match *found)
{
    return found->pattern->open_start || found->pattern->open_end || line->is_long;
}

/* Two bare numbers or letters turn up in any prose, and in any drawing. */
static bool is_pair_in_prose(struct line *line, const struct line_match *found)
{
    return !found->pattern->plain_count && !found->clear_before &&
           ((line->after_move && line->reading->grammar.names.number_count) ||
            !is_clear_after(line, found->after));
}

static bool starts_a_banner(struct line *line, const struct line_match *found)
{
    if (line->after_move)
        return false;
    struct mentions after = mentions_find(&line->reading->grammar.names, found->after);
    return after.count == 1 && after.has_words && words_in(lexicon_summary, found->after);
}

static bool is_in_known_line(struct line *line, const struct line_match *found)
{
    (void)found;
    study(line);
    return line->is_known;
}

/* The first that applies decides. Only a rule that refuses a match is ever shown. */
static const struct move_rule move_rules[] = {
    {{.name = "inside-word", .description = "what looks like a move is part of a word or number"},
     false,
     cuts_a_word},
    {{.name = "no-peg", .description = "what looks like a move does not name the pegs"},
     false,
     names_no_peg},
    {.is_move = true, .applies = stands_among_moves},
    {{.name = "title", .description = "it is a title, by its words or by the moves that follow"},
     false,
     is_in_title},
    {{.name = "footer", .description = "it tells of the whole tower, so it is no move"},
     false,
     is_in_footer},
    {{.name = "title-before", .description = "the words before the pegs make it a title"},
     false,
     ends_a_banner},
    {.is_move = true, .applies = may_have_text},
    {{.name = "pair-in-text", .description = "two pegs among other words are no move"},
     false,
     is_pair_in_prose},
    {{.name = "title-after", .description = "the words after the pegs make it a title"},
     false,
     starts_a_banner},
    {{.name = "trace", .description = "such lines recur beside the moves, so it is no move"},
     false,
     is_in_known_line},
    {.is_move = true},
};

const struct move_rule *classify_match(struct line *line, const struct line_match *found)
{
    const struct move_rule *rule = move_rules;
    while (rule->applies && !rule->applies(line, found))
        rule++;
    return rule;
}

static struct stray_text piece_of(const struct line *line, const struct mentions *mentions,
                                  bool beside_move)
{
    return (struct stray_text){&line->reading->grammar, mentions, beside_move, line->after_move,
                               line->start_peg};
}

static const struct stray_rule strict = {
    .rule = {.name = "strict", .description = "--strict allows nothing but moves"},
    .stray = STRAY_ANYWHERE};
static const struct stray_rule unchecked = {
    .rule = {.name = "no-wording",
             .description = "ignored, since the text has no wording for a move"}};
static const struct stray_rule symbols = {
    .rule = {.name = "symbols", .description = "ignored, since it has only symbols"}};
static const struct stray_rule known = {
    .rule = {.name = "recurring",
             .description = "ignored, since such lines recur beside the moves"}};

static const struct stray_rule title = {
    .rule = {.name = "whole-tower", .description = "ignored, since it tells of the whole tower"}};

/* Before the first move and after a solution's last, more is allowed than between moves. */
static const struct stray_rule *judge_line(const struct line *line, const struct stray_text *piece)
{
    const struct stray_rule *rule = stray_text_judge(piece);
    if (line->after_move && !move_sink_is_solved(line->sink))
        return rule;
    if (is_title(line) || stray_text_is_title(piece, puzzle_of(line)))
        return &title;
    return stray_text_judge_outside(piece, puzzle_of(line), rule);
}

const struct stray_rule *classify_text(struct line *line, struct span text, bool beside_move)
{
    const struct reading *reading = line->reading;
    if (line->strict)
        return &strict;
    if (!reading->grammar.count)
        return &unchecked;
    if (glyph_only_symbols(text))
        return &symbols;
    bool is_studied = line->is_studied && text.at == line->text.at && text.end == line->text.end;
    struct mentions mentions =
        is_studied ? line->mentions : mentions_find(&reading->grammar.names, text);
    if (!beside_move &&
        (is_studied ? line->is_known
                    : known_lines_has(&reading->known_lines, &reading->grammar, &mentions)))
        return &known;
    struct stray_text piece = piece_of(line, &mentions, beside_move);
    return beside_move ? stray_text_judge(&piece) : judge_line(line, &piece);
}

/* Numbers in brackets are no move where the pegs have names, so the search for one is spared. */
const struct stray_rule *classify_board(struct line *line, struct span text, bool beside_move)
{
    static const struct stray_rule board = {
        .rule = {.name = "board", .description = "it is a board, which is held against the moves"}};
    const struct reading *reading = line->reading;
    bool is_plain =
        reading->layout.style == LAYOUT_BRACKETS && !reading->grammar.names.number_count;
    return is_plain && !line->strict && !beside_move ? &board
                                                     : classify_text(line, text, beside_move);
}

const struct stray_rule *classify_allowed_text(const struct line *line, struct span text)
{
    struct mentions mentions = mentions_find(&line->reading->grammar.names, text);
    struct stray_text piece = piece_of(line, &mentions, true);
    return stray_text_judge_allowed(&piece);
}
