#include "notation/read/matcher.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "notation/scan/words.h"

static void quote(struct quote *quote, struct span text)
{
    quote->line = text.at->line;
    glyph_quote(quote->text, sizeof quote->text, text);
}

static bool has_moved(const struct matcher *matcher)
{
    return move_sink_total(&matcher->sink) > 0;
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
    move_sink_add(&matcher->sink, move, line);
}

static void take_flaw(void *context, uint64_t line)
{
    struct matcher *matcher = context;
    if (!matcher->other_text.stray.line)
        matcher->other_text.stray = (struct quote){.line = line};
}

/* A number by itself, or the only number beside a word such as "total". */
static bool read_total(struct span text, bool bare_only, uint32_t *total)
{
    if (glyph_number(text, total) == text.end)
        return true;
    int numbers = 0;
    for (struct span rest = text; rest.at < rest.end && !bare_only; rest.at = glyph_skip(rest))
        if (rest.at->kind == GLYPH_DIGIT && numbers++ == 0)
            glyph_number(rest, total);
    return numbers == 1 && words_in(lexicon_total, text);
}

/* Returns true if the text is the count that the notation itself asks for. */
static bool note_total(struct matcher *matcher, struct span text)
{
    struct other_text *other_text = &matcher->other_text;
    bool counted = matcher->reading->notation.form == NOTATION_COUNTED;
    uint32_t total;
    if ((counted && (has_moved(matcher) || other_text->total.line)) ||
        !read_total(text, counted, &total))
        return false;
    quote(&other_text->total, text);
    other_text->total_value = total;
    return counted;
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

static struct stray_place place_of(const struct matcher *matcher, bool beside_move)
{
    return (struct stray_place){beside_move, has_moved(matcher), matcher->start_peg};
}

static enum stray judge(const struct matcher *matcher, struct span text, bool beside_move)
{
    const struct reading *reading = matcher->reading;
    if (matcher->strict)
        return STRAY_ANYWHERE;
    if (!reading->grammar.count || glyph_only_symbols(text) ||
        (!beside_move && known_lines_has(&reading->known_lines, &reading->grammar, text)))
        return STRAY_NEVER;
    return stray_text_judge(&reading->grammar, text, place_of(matcher, beside_move));
}

static void ignore(struct matcher *matcher, struct span text, bool beside_move)
{
    struct other_text *other_text = &matcher->other_text;
    if (other_text->stray.line || (beside_move ? glyph_only_symbols(text) : is_punctuation(text)))
        return;
    matcher->irregularities++;
    if (note_total(matcher, text))
        return;
    count_ignored(other_text, text);
    enum stray stray = judge(matcher, text, beside_move);
    if (stray == STRAY_ANYWHERE && matcher->reading->found)
        quote(&other_text->stray, text);
    else if (stray == STRAY_BETWEEN_MOVES && has_moved(matcher) && !other_text->suspect.line)
        quote(&other_text->suspect, text);
}

static void allow(struct matcher *matcher, struct span text)
{
    if (!matcher->other_text.stray.line &&
        stray_text_hides_move(&matcher->reading->grammar, text, place_of(matcher, true)))
        quote(&matcher->other_text.stray, text);
}

/* A match, and what surrounds it on its line. */
struct find {
    const struct pattern *pattern;
    struct match match;
    struct span before; /* since the last move on the line */
    struct span after;
    bool clear_before; /* nothing but symbols */
};

static bool is_clear_after(const struct matcher *matcher, struct span after)
{
    struct match next;
    for (; after.at < after.end; after.at++) {
        if (grammar_match(&matcher->reading->grammar, after, &next) && !next.strange_peg)
            return true;
        if (after.at->kind != GLYPH_SYMBOL)
            return false;
    }
    return true;
}

/* A move does not start or end in the middle of a word, unless a prompt or a move is glued on. */
static bool has_clean_edges(const struct matcher *matcher, const struct find *find)
{
    struct span text = find->match.text, before = find->before;
    if (before.at < before.end && text.at->kind == GLYPH_DIGIT && !text.at->spaced &&
        text.at[-1].fold == '-' && text.at[-1].repeat == 1 &&
        (before.end - before.at == 1 || before.end[-2].kind == GLYPH_SYMBOL || text.at[-1].spaced))
        return false;
    if (before.at < before.end && glyph_continues(text.at) &&
        (text.at->kind == GLYPH_DIGIT || has_moved(matcher) || !find->pattern->plain_count ||
         !is_clear_after(matcher, find->after)))
        return false;
    if (find->after.at == find->after.end || !glyph_continues(text.end))
        return true;
    bool new_sentence = glyph_is_capital(text.end) && text.end + 1 < find->after.end &&
                        glyph_continues(text.end + 1) && !glyph_is_capital(text.end + 1);
    return (new_sentence && find->pattern->plain_count) || is_clear_after(matcher, find->after);
}

/* A peg that does not exist makes an illegal move, but only where nothing else could be meant. */
static bool is_plainly_a_move(const struct matcher *matcher, const struct find *find)
{
    const struct pattern *pattern = find->pattern;
    const struct move *move = &find->match.move;
    int pegs = matcher->sink.referee.puzzle.pegs;
    if (!(find->clear_before || pattern->open_start) ||
        !(pattern->open_end || is_clear_after(matcher, find->after)))
        return false;
    if (move->from < pegs || move->to < pegs)
        return true;
    return !pattern->open_start && (pattern->plain_count || !pattern->items->touches_next) &&
           (has_moved(matcher) || pattern->plain_count > 1);
}

static bool is_move(const struct matcher *matcher, const struct find *find, struct span line)
{
    const struct reading *reading = matcher->reading;
    if (!has_clean_edges(matcher, find) ||
        (find->match.strange_peg && !is_plainly_a_move(matcher, find)))
        return false;
    bool clear_after = glyph_only_symbols(find->after);
    if ((find->clear_before && clear_after) || matcher->line_has_move)
        return true;
    if (!find->clear_before && stray_text_opens_banner(find->before, find->pattern))
        return false;
    if (find->pattern->open_start || find->pattern->open_end || matcher->in_long_line)
        return true;
    /* Two bare numbers or letters turn up in any prose, and in any drawing. */
    if (!find->pattern->plain_count && !find->clear_before &&
        ((has_moved(matcher) && reading->grammar.names.number_count) ||
         !is_clear_after(matcher, find->after)))
        return false;
    if (!has_moved(matcher) && stray_text_closes_banner(&reading->grammar, find->after))
        return false;
    return !known_lines_has(&reading->known_lines, &reading->grammar, line);
}

/* Reads the moves that start before `limit`, and returns where it stopped. */
static const struct glyph *read_moves(struct matcher *matcher, struct span line,
                                      const struct glyph *limit)
{
    struct find find = {.before = {line.at, line.at}, .clear_before = true};
    const struct pattern *last = NULL;
    while (find.before.end < limit && !matcher_is_done(matcher)) {
        struct span rest = {find.before.end, line.end};
        find.pattern = grammar_match(&matcher->reading->grammar, rest, &find.match);
        if (find.pattern)
            find.after = (struct span){find.match.text.end, line.end};
        if (!find.pattern || !is_move(matcher, &find, line)) {
            find.clear_before &= find.before.end++->kind == GLYPH_SYMBOL;
            continue;
        }
        if (find.pattern->open_start)
            allow(matcher, find.before);
        else
            ignore(matcher, find.before, true);
        matcher->irregularities +=
            !find.clear_before || find.match.strange_peg ||
            (find.match.step && find.pattern->open_end && !glyph_only_symbols(find.after));
        take_move(matcher, find.match.move, rest.at->line);
        matcher->last_step = find.match.step;
        matcher->line_has_move = true;
        last = find.pattern;
        find = (struct find){.before = {find.after.at, find.after.at}, .clear_before = true};
    }
    /* Part of a line keeps its last words for the next part, where there is room to. */
    if (limit != line.end && find.before.at > line.at)
        return find.before.at;
    if (last && last->open_end)
        allow(matcher, find.before);
    else if (!matcher_is_done(matcher))
        ignore(matcher, find.before, matcher->line_has_move && !matcher->lexer.joins_lines);
    return find.before.end > line.at ? find.before.end : line.end;
}

static void keep_opening(struct matcher *matcher, struct span text)
{
    while (text.at < text.end && text.at->line <= TRANSCRIPT_KEPT_LINES) {
        struct span line = {text.at, text.at};
        while (line.end < text.end && line.end->line == line.at->line)
            line.end++;
        char *kept = matcher->opening[line.at->line - 1], piece[QUOTE_SIZE];
        text_format(kept, QUOTE_SIZE, "%s%s%s", kept, kept[0] ? " " : "",
                    glyph_quote(piece, sizeof piece, line));
        text.at = line.end;
    }
}

static size_t read_line(void *context, struct span line, bool whole)
{
    struct matcher *matcher = context;
    const struct glyph *end = line.end;
    matcher->last_line = end[-1].line;
    matcher->in_long_line |= !whole;
    if (matcher_is_done(matcher))
        matcher->irregularities++;
    else if (!matcher->reading->found || !notation_is_boards(&matcher->reading->notation))
        end = read_moves(matcher, line, whole ? line.end : line.end - PATTERN_REACH);
    else if (!differences_read(&matcher->boards, line))
        ignore(matcher, line, false);
    keep_opening(matcher, (struct span){line.at, whole ? line.end : end});
    if (whole)
        matcher->in_long_line = matcher->line_has_move = false;
    return (size_t)(end - line.at);
}

struct matcher *matcher_new(const struct reading *reading, const struct transcript_setup *setup,
                            struct delivered_moves *delivered)
{
    struct matcher *matcher = memory_new(1, sizeof *matcher);
    matcher->reading = reading;
    matcher->strict = setup->options.strict;
    matcher->without_block_match = setup->without_block_match;
    matcher->start_peg = board_tower_peg(&setup->referee->board);
    move_sink_init(&matcher->sink, setup, delivered);
    differences_init(&matcher->boards, &reading->layout, &setup->referee->board,
                     (struct differences_sink){take_move, take_flaw, matcher});
    lexer_init(&matcher->lexer, read_line, matcher);
    matcher->lexer.joins_lines = reading->grammar.spans_lines;
    return matcher;
}

void matcher_free(struct matcher *matcher)
{
    if (!matcher)
        return;
    move_sink_deinit(&matcher->sink);
    block_match_deinit(&matcher->block_match);
    free(matcher);
}

/* Between lines, with nothing in doubt: the only state is the move sink and the line's number. */
static bool is_at_rest(const struct matcher *matcher)
{
    return lexer_is_idle(&matcher->lexer) && matcher->lexer.line > TRANSCRIPT_KEPT_LINES &&
           !matcher->other_text.suspect.line && matcher->reading->grammar.count &&
           !matcher->lexer.joins_lines && has_moved(matcher);
}

static void learn_line(struct matcher *matcher, const char *line, size_t length)
{
    uint64_t number = matcher->lexer.line, irregularities = matcher->irregularities;
    uint64_t before = move_sink_total(&matcher->sink);
    lexer_feed(&matcher->lexer, line, length);
    uint64_t moves = move_sink_total(&matcher->sink) - before;
    if (is_at_rest(matcher) && !matcher_is_done(matcher) &&
        matcher->irregularities == irregularities && matcher->lexer.line == number + 1 &&
        moves <= 1)
        line_cache_add(&matcher->cache, line, length, moves ? &matcher->last_move : NULL,
                       matcher->last_step);
}

/* Reads some known lines or one other, and returns where it stopped. */
static const char *read_plainly(struct matcher *matcher, const char *at, const char *end)
{
    bool at_rest = is_at_rest(matcher);
    const char *next =
        at_rest ? line_cache_play(&matcher->cache, at, end, &matcher->sink, &matcher->lexer.line)
                : at;
    if (next > at)
        return next;
    const char *feed = memchr(at, '\n', (size_t)(end - at));
    next = feed ? feed + 1 : end;
    if (at_rest && feed)
        learn_line(matcher, at, (size_t)(next - at));
    else
        lexer_feed(&matcher->lexer, at, (size_t)(next - at));
    return next;
}

static void read_held_text(struct matcher *matcher)
{
    size_t length;
    const char *at = block_match_release(&matcher->block_match, &length), *end = at + length;
    while (at < end)
        at = read_plainly(matcher, at, end);
}

bool matcher_feed(struct matcher *matcher, const char *at, size_t length)
{
    for (const char *end = at + length, *next; at < end && !matcher_is_done(matcher); at = next) {
        next = at;
        if (!matcher->without_block_match && is_at_rest(matcher))
            next = block_match_play(&matcher->block_match, &matcher->cache, at, end, &matcher->sink,
                                    &matcher->lexer.line);
        if (next == at) {
            read_held_text(matcher);
            next = read_plainly(matcher, at, end);
        }
    }
    return !matcher_is_done(matcher);
}

void matcher_flush(struct matcher *matcher)
{
    read_held_text(matcher);
    move_sink_flush(&matcher->sink);
}

void matcher_finish(struct matcher *matcher)
{
    read_held_text(matcher);
    lexer_break(&matcher->lexer);
    if (matcher->reading->found && notation_is_boards(&matcher->reading->notation))
        differences_finish(&matcher->boards);
    move_sink_finish(&matcher->sink, matcher->boards.disks);
}
