#include "notation/fast/fast_path.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "notation/fast/block_match.h"

struct fast_path {
    struct matcher *matcher;
    bool without_block_match;
    struct line_cache cache;
    struct block_match block_match;
};

struct fast_path *fast_path_new(struct matcher *matcher, bool without_block_match)
{
    struct fast_path *path = memory_new(1, sizeof *path);
    path->matcher = matcher;
    path->without_block_match = without_block_match;
    return path;
}

void fast_path_free(struct fast_path *path)
{
    if (path)
        block_match_deinit(&path->block_match);
    free(path);
}

/* Between lines, with nothing in doubt: the only state is the move sink and the line's number. */
static bool is_at_rest(const struct matcher *matcher)
{
    return lexer_is_idle(&matcher->lexer) &&
           matcher->lexer.line >= matcher->first_line + TRANSCRIPT_KEPT_LINES &&
           !matcher->other_text.suspect.line && !side_boards_are_waiting(&matcher->side_boards) &&
           matcher->reading->grammar.count && !matcher->lexer.joins_lines &&
           matcher->line.after_move;
}

static void learn_line(struct fast_path *path, const char *line, size_t length)
{
    struct matcher *matcher = path->matcher;
    uint64_t number = matcher->lexer.line, irregularities = matcher->irregularities;
    uint64_t before = move_sink_total(&matcher->sink);
    lexer_feed(&matcher->lexer, line, length);
    uint64_t moves = move_sink_total(&matcher->sink) - before;
    if (is_at_rest(matcher) && !matcher_is_done(matcher) &&
        matcher->irregularities == irregularities && matcher->lexer.line == number + 1 &&
        moves <= 1)
        line_cache_add(&path->cache, line, length, moves ? &matcher->last_move : NULL,
                       matcher->last_step);
}

/* Reads some known lines or one other, and returns where it stopped. */
static const char *read_plainly(struct fast_path *path, const char *at, const char *end)
{
    struct matcher *matcher = path->matcher;
    bool at_rest = is_at_rest(matcher);
    const char *next =
        at_rest ? line_cache_play(&path->cache, at, end, &matcher->sink, &matcher->lexer.line) : at;
    if (next > at)
        return next;
    const char *feed = memchr(at, '\n', (size_t)(end - at));
    next = feed ? feed + 1 : end;
    if (at_rest && feed)
        learn_line(path, at, (size_t)(next - at));
    else
        lexer_feed(&matcher->lexer, at, (size_t)(next - at));
    return next;
}

void fast_path_flush(struct fast_path *path)
{
    size_t length;
    const char *at = block_match_release(&path->block_match, &length), *end = at + length;
    while (at < end)
        at = read_plainly(path, at, end);
}

void fast_path_feed(struct fast_path *path, const char *at, size_t length)
{
    struct matcher *matcher = path->matcher;
    for (const char *end = at + length, *next; at < end && !matcher_is_done(matcher); at = next) {
        next = at;
        if (!path->without_block_match && is_at_rest(matcher))
            next = block_match_play(&path->block_match, &path->cache, at, end, &matcher->sink,
                                    &matcher->lexer.line);
        if (next == at) {
            fast_path_flush(path);
            next = read_plainly(path, at, end);
        }
    }
}
