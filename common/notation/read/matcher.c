#include "notation/read/matcher.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "notation/scan/words.h"

static void quote(struct quote *quote, struct span text)
{
    quote->line = text.at->line;
    glyph_quote(quote->text, sizeof quote->text, text);
}

static void take_move(void *context, struct move move, uint64_t line)
{
    struct matcher *matcher = context;
    struct other_text *other_text = &matcher->other_text;
    if (other_text->suspect.line && !other_text->stray.line)
        other_text->stray = other_text->suspect;
    if (other_text->stray.line)
        return;
    matcher->last_move = move;
    matcher->line.after_move = true;
    move_sink_add(&matcher->sink, move, line);
}

static void take_flaw(void *context, uint64_t line)
{
    struct matcher *matcher = context;
    if (!matcher->other_text.stray.line)
        matcher->other_text.stray = (struct quote){.line = line};
}

/* A first and a last board show nothing of how the disks got there. */
static void take_difference(void *context, struct move move, uint64_t line)
{
    struct matcher *matcher = context;
    if (move.several && !matcher->line.after_move && !matcher->jump_line) {
        matcher->jump = move;
        matcher->jump_line = line;
        return;
    }
    if (matcher->jump_line && !matcher->line.after_move)
        take_move(matcher, matcher->jump, matcher->jump_line);
    take_move(matcher, move, line);
}

/* Returns true if the text is the count that the notation itself asks for. */
static bool note_count(struct matcher *matcher, struct span text)
{
    struct other_text *other_text = &matcher->other_text;
    uint32_t count;
    if (matcher->reading->notation.form != NOTATION_COUNTED || matcher->line.after_move ||
        other_text->count.line || glyph_number(text, &count) != text.end)
        return false;
    quote(&other_text->count, text);
    other_text->count_value = count;
    return true;
}

static void count_ignored(struct other_text *other_text, struct span text)
{
    if (!other_text->first_ignored.line)
        quote(&other_text->first_ignored, text);
    other_text->ignored_lines += other_text->last_ignored != text.at->line;
    other_text->last_ignored = text.at->line;
}

static bool is_punctuation(struct span text)
{
    while (text.at < text.end && glyph_in(text.at, "[](){},;"))
        text.at++;
    return text.at == text.end;
}

/* Quotes text that may hide a move. */
static void quote_stray(struct quote *stray, struct span text, const struct stray_rule *rule)
{
    quote(stray, text);
    stray->rule = &rule->rule;
}

/* Returns true if the text is a total that --strict must allow, since --total asks for it. */
static bool note_asked_total(struct matcher *matcher, struct span text, bool beside_move)
{
    struct asked_total *asked = &matcher->asked_total;
    return asked->place &&
           asked_total_note(asked, text, move_sink_total(&matcher->sink), beside_move) &&
           matcher->line.strict && asked->count == 1;
}

/* After a solution, what has been checked as a total or a board is no half of a move. */
static void ignore(struct matcher *matcher, struct span text, bool beside_move, bool is_board)
{
    struct other_text *other_text = &matcher->other_text;
    if (other_text->stray.line || (beside_move ? glyph_only_symbols(text) : is_punctuation(text)))
        return;
    matcher->irregularities++;
    bool is_asked_for = !is_board && note_asked_total(matcher, text, beside_move);
    if (note_count(matcher, text) || is_asked_for)
        return;
    bool is_total =
        !is_board && totals_note(&other_text->totals, text, move_sink_total(&matcher->sink));
    bool is_checked = is_board || (is_total && !glyph_has_words(text));
    count_ignored(other_text, text);
    const struct stray_rule *rule = is_board ? classify_board(&matcher->line, text, beside_move)
                                             : classify_text(&matcher->line, text, beside_move);
    explanation_add(&matcher->explanation, "line", text.at->line, &rule->rule);
    if (rule->stray == STRAY_ANYWHERE && matcher->reading->found)
        quote_stray(&other_text->stray, text, rule);
    else if (rule->stray == STRAY_DOUBTED && !is_checked && !other_text->doubted.line)
        quote_stray(&other_text->doubted, text, rule);
    else if (rule->stray == STRAY_BETWEEN_MOVES && matcher->line.after_move &&
             !other_text->suspect.line && !(is_checked && move_sink_is_solved(&matcher->sink)))
        quote_stray(&other_text->suspect, text, rule);
}

/* Returns whether the text shows a stack or a row of a board. */
static bool read_side_board(struct matcher *matcher, struct span text)
{
    if (!matcher->reading->has_side_boards || matcher_is_done(matcher) ||
        !side_boards_read(&matcher->side_boards, text))
        return false;
    matcher->irregularities++;
    if (matcher->layout.style == LAYOUT_BRACKETS)
        return true;
    while (text.at < text.end && text.at->kind != GLYPH_DIGIT)
        text.at++;
    return text.at < text.end;
}

/* The move of a match, with the disk that its number means. */
static struct move move_of(struct matcher *matcher, const struct line_match *found)
{
    struct move move = found->match.move;
    if (matcher->reading->notation.disks_any && move.disk && !found->pattern->unfilled)
        move.disk = disk_numbers_find(&matcher->disk_numbers, found->match.disk_number, move.from,
                                      &matcher->sink);
    return move;
}

static void take_match(struct matcher *matcher, const struct line_match *found)
{
    struct other_text *other_text = &matcher->other_text;
    bool has_boards = matcher->reading->has_side_boards;
    bool is_first_unsure = other_text->unsure_move == 1;
    if (!is_first_unsure && ((matcher->line.title == TITLE_UNLIKELY && !matcher->line.after_move) ||
                             classify_may_be_footer(&matcher->line, found))) {
        quote(&other_text->unsure, matcher->line.text);
        other_text->unsure_move = move_sink_total(&matcher->sink) + 1;
        matcher->irregularities++;
    }
    if (has_boards)
        side_boards_before_move(&matcher->side_boards);
    take_move(matcher, move_of(matcher, found), found->match.text.at->line);
    if (has_boards)
        side_boards_after_move(&matcher->side_boards);
    matcher->last_step = found->match.step;
    matcher->line.has_move = true;
}

static void check_allowed_text(struct matcher *matcher, struct span text)
{
    const struct stray_rule *rule = classify_allowed_text(&matcher->line, text);
    if (rule && !matcher->other_text.stray.line)
        quote_stray(&matcher->other_text.stray, text, rule);
}

static bool is_move(struct matcher *matcher, const struct line_match *found)
{
    const struct move_rule *rule = classify_match(&matcher->line, found);
    if (!rule->is_move && !found->match.strange_peg)
        explanation_add(&matcher->explanation, "line", found->match.text.at->line, &rule->rule);
    return rule->is_move;
}

/* Reads the moves that start before `limit`, and returns where it stopped. */
static const struct glyph *read_moves(struct matcher *matcher, struct span line,
                                      const struct glyph *limit)
{
    struct line_match found = {.before = {line.at, line.at}, .clear_before = true};
    const struct pattern *last = NULL;
    while (found.before.end < limit && !matcher_is_done(matcher)) {
        struct span rest = {found.before.end, line.end};
        found.pattern = grammar_match(&matcher->reading->grammar, rest, &found.match);
        if (found.pattern)
            found.after = (struct span){found.match.text.end, line.end};
        if (!found.pattern || !is_move(matcher, &found)) {
            found.clear_before &= found.before.end++->kind == GLYPH_SYMBOL;
            continue;
        }
        if (found.pattern->open_start)
            check_allowed_text(matcher, found.before);
        else
            ignore(matcher, found.before, true, false);
        matcher->irregularities +=
            !found.clear_before || found.match.strange_peg ||
            (found.match.step && found.pattern->open_end && !glyph_only_symbols(found.after));
        take_match(matcher, &found);
        last = found.pattern;
        found =
            (struct line_match){.before = {found.after.at, found.after.at}, .clear_before = true};
    }
    /* Part of a line keeps its last words for the next part, where there is room to. */
    if (limit != line.end && found.before.at > line.at)
        return found.before.at;
    bool is_board = read_side_board(matcher, found.before);
    if (last && last->open_end)
        check_allowed_text(matcher, found.before);
    else if (!matcher_is_done(matcher))
        ignore(matcher, found.before, matcher->line.has_move && !matcher->lexer.joins_lines,
               is_board);
    return found.before.end > line.at ? found.before.end : line.end;
}

static void keep_opening(struct matcher *matcher, struct span text)
{
    while (text.at < text.end && text.at->line < matcher->first_line + TRANSCRIPT_KEPT_LINES) {
        struct span line = {text.at, text.at};
        while (line.end < text.end && line.end->line == line.at->line)
            line.end++;
        char *kept = matcher->opening[line.at->line - matcher->first_line], piece[QUOTE_SIZE];
        text_format(kept, QUOTE_SIZE, "%s%s%s", kept, kept[0] ? " " : "",
                    glyph_quote(piece, sizeof piece, line));
        text.at = line.end;
    }
}

static void look_for_title(struct matcher *matcher)
{
    const struct reading *reading = matcher->reading;
    struct line *line = &matcher->line;
    int *place = &matcher->other_text.worded_lines;
    line->title = TITLE_UNKNOWN;
    if (!line->after_move && !line->is_long && *place < reading->titles.count &&
        titles_may_be(&reading->grammar, &reading->known_lines, line->text))
        line->title = reading->titles.kinds[(*place)++];
}

static size_t read_line(void *context, struct span line, bool whole)
{
    struct matcher *matcher = context;
    const struct glyph *end = line.end;
    matcher->last_line = end[-1].line;
    matcher->line.text = line;
    matcher->line.is_studied = false;
    matcher->line.is_long |= !whole;
    look_for_title(matcher);
    if (matcher_is_done(matcher))
        matcher->irregularities++;
    else if (!matcher->reading->found || !notation_is_boards(&matcher->reading->notation))
        end = read_moves(matcher, line, whole ? line.end : line.end - PATTERN_REACH);
    else if (!differences_read(&matcher->boards, line))
        ignore(matcher, line, false, false);
    if (titles_is_in_doubt(matcher->line.title) && !matcher->line.has_move)
        quote(&matcher->other_text.title, line);
    keep_opening(matcher, (struct span){line.at, whole ? line.end : end});
    if (whole)
        matcher->line.is_long = matcher->line.has_move = false;
    return (size_t)(end - line.at);
}

struct matcher *matcher_new(const struct reading *reading, const struct transcript_setup *setup,
                            struct delivered_moves *delivered)
{
    struct matcher *matcher = memory_new(1, sizeof *matcher);
    matcher->reading = reading;
    matcher->first_line = 1;
    matcher->line = (struct line){.reading = reading,
                                  .sink = &matcher->sink,
                                  .pegs = setup->referee->puzzle.pegs,
                                  .start_peg = board_tower_peg(&setup->referee->board),
                                  .strict = setup->options.strict};
    move_sink_init(&matcher->sink, setup, delivered);
    matcher->sink.guesses_disks = reading_guesses_disks(reading);
    matcher->layout = reading->layout;
    if (!setup->infer_disks && setup->reading)
        matcher->layout.missing_disks = reading->layout.disks - setup->referee->puzzle.disks;
    differences_init(&matcher->boards, &matcher->layout, &setup->referee->board,
                     (struct differences_sink){take_difference, take_flaw, matcher, NULL});
    side_boards_init(&matcher->side_boards, &matcher->layout, &matcher->sink,
                     names_are_guessed(&reading->layout.names) ||
                         names_are_guessed(&reading->grammar.names));
    lexer_init(&matcher->lexer, read_line, matcher);
    matcher->lexer.joins_lines = reading->grammar.spans_lines;
    return matcher;
}

void matcher_free(struct matcher *matcher)
{
    if (!matcher)
        return;
    move_sink_deinit(&matcher->sink);
    free(matcher);
}

void matcher_finish(struct matcher *matcher)
{
    lexer_break(&matcher->lexer);
    if (matcher->reading->found && notation_is_boards(&matcher->reading->notation))
        differences_finish(&matcher->boards);
    if (matcher->reading->has_side_boards)
        side_boards_finish(&matcher->side_boards);
    move_sink_finish(&matcher->sink, matcher->boards.disks);
}

void matcher_explain(const struct matcher *matcher, struct explanation *explanation)
{
    const struct quote *stray = &matcher->other_text.stray;
    reading_explain(matcher->reading, explanation);
    for (size_t i = 0; i < matcher->explanation.count; i++) {
        const struct applied_rule *applied = &matcher->explanation.rules[i];
        if (applied->rule != stray->rule)
            explanation_add(explanation, applied->subject, applied->line, applied->rule);
    }
    explanation_add(explanation, "line", stray->line, stray->rule);
}
