#include "notation/reply/markup.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "notation/scan/lexer.h"
#include "notation/scan/words.h"

enum { CUT_GLYPHS = 128 }; /* how far from its end a long line may be cut */

struct markup {
    struct names labels;
    struct blocks *blocks;
    int depth; /* of the brackets in a list */
    bool in_comment, in_thought, in_long_line;
    bool is_marked; /* as in the outline */
    uint64_t line, line_count;
    char first_line[BLOCKS_QUOTE_SIZE];
    struct lexer lexer;
};

/* These two also end a list that was never closed. */
static void break_blocks(struct markup *markup)
{
    blocks_break(markup->blocks);
    markup->depth = 0;
}

static void drop_drafts(struct markup *markup, uint64_t line)
{
    blocks_drop_drafts(markup->blocks, line);
    markup->depth = 0;
}

/* Each item goes on a line of its own, without the list's brackets. */
static void take_in_list(struct markup *markup, struct glyph glyph)
{
    int step = glyph_in(&glyph, "[({") - glyph_in(&glyph, "])}");
    int outer = step > 0 ? markup->depth : markup->depth + step * glyph.repeat;
    markup->depth += step * glyph.repeat;
    if (step && outer < 1) {
        glyph.repeat = (uint16_t)(glyph.repeat + outer - 1);
        glyph.column += step > 0;
    }
    if (markup->depth < 0)
        markup->depth = 0;
    if (!glyph.repeat || (markup->depth == 1 && glyph.fold == ','))
        return;
    blocks_add_to_list(markup->blocks, &glyph, step > 0 && outer <= 1);
}

/* Returns where the list or the line ends. Items after a bracket too many still belong to it. */
static const struct glyph *take_list(struct markup *markup, struct span text)
{
    for (const struct glyph *at = text.at; at < text.end; at++) {
        markup->in_comment |= markup->depth == 1 && reply_line_has_comment(text, at);
        markup->is_marked |= markup->in_comment && at->spaced && blocks_have_moves(markup->blocks);
        if (markup->in_comment)
            break;
        take_in_list(markup, *at);
        if (!markup->depth && at + 2 < text.end && at[1].fold == ',' && at[2].fold == '[')
            markup->depth = 1;
        if (!markup->depth)
            return at + 1;
    }
    return text.end;
}

/* A list in the middle of a sentence that checks the answer is only an example. */
static bool begin_list(struct markup *markup, struct span before)
{
    bool is_named = before.at < before.end && before.end[-1].fold == '=';
    enum cue cue = reply_line_cue(before);
    if (blocks_have_answer(markup->blocks) && !is_named && glyph_has_words(before) &&
        cue == CUE_CHECK)
        return false;
    markup->is_marked |= is_named && words_end(lexicon_moves, before);
    blocks_begin_list(markup->blocks, before.end->line);
    return true;
}

/* A list that is never closed ends where prose or another list starts. */
static bool leaves_list(const struct markup *markup, struct span text)
{
    if (text.at->kind < GLYPH_LETTER || markup->depth > 1)
        return text.at->kind >= GLYPH_LETTER && reply_line_find_list(text);
    return reply_line_find_list(text) ||
           reply_line_read(text, &markup->labels).kind == REPLY_LINE_PROSE;
}

/* Takes text that has no tags. */
static void take_text(struct markup *markup, struct span text)
{
    if (text.at < text.end && markup->depth && !markup->in_long_line && leaves_list(markup, text))
        markup->depth = 0;
    for (bool after_list = markup->depth; text.at < text.end; after_list = true) {
        const struct glyph *list = markup->depth ? text.at : reply_line_find_list(text);
        if (!list || (!markup->depth && !begin_list(markup, (struct span){text.at, list}))) {
            (after_list ? blocks_take_prose : blocks_take_line)(markup->blocks, text);
            return;
        }
        text.at = take_list(markup, (struct span){list, text.end});
    }
}

enum tag_kind { TAG_ANSWER, TAG_ANSWER_END, TAG_THOUGHT, TAG_THOUGHT_END };

static const struct tag {
    const char *words; /* as a list of the lexicon */
    enum tag_kind kind;
} tags[] = {
    {"<answer> <final_answer> <solution> ", TAG_ANSWER},
    {"</answer> </final_answer> </solution> ", TAG_ANSWER_END},
    {"<think> <thinking> <reasoning> ", TAG_THOUGHT},
    {"</think> </thinking> </reasoning> ", TAG_THOUGHT_END},
};

/* Prose may speak of "the <answer> tags". */
static bool is_mentioned(const struct markup *markup, const struct tag *tag, struct span before,
                         struct span after)
{
    if (tag->kind == TAG_ANSWER_END)
        return !blocks_are_in_tags(markup->blocks);
    if (tag->kind == TAG_THOUGHT_END)
        return !markup->in_thought && before.at < before.end;
    if (before.at == before.end || after.at == after.end)
        return false;
    return !reply_line_find_list(after) &&
           reply_line_read(after, &markup->labels).kind != REPLY_LINE_MOVE;
}

static const struct tag *find_tag(const struct markup *markup, struct span text, struct span *found)
{
    for (const struct glyph *at = text.at; at < text.end; at++) {
        for (const struct tag *tag = tags; at->fold == '<' && tag < tags + LENGTH_OF(tags); tag++) {
            *found = (struct span){at, words_start(tag->words, (struct span){at, text.end})};
            if (found->end && !is_mentioned(markup, tag, (struct span){text.at, at},
                                            (struct span){found->end, text.end}))
                return tag;
        }
    }
    return NULL;
}

static void take_tag(struct markup *markup, enum tag_kind kind, uint64_t line)
{
    markup->is_marked = true;
    if (kind == TAG_ANSWER || kind == TAG_THOUGHT_END)
        drop_drafts(markup, line);
    else
        break_blocks(markup);
    if (kind == TAG_ANSWER_END)
        blocks_end_tagged_answer(markup->blocks);
    else if (kind != TAG_ANSWER)
        markup->in_thought = kind == TAG_THOUGHT;
    blocks_set_in_tags(markup->blocks, kind == TAG_ANSWER);
}

/* Takes a fence or a label such as "Final answer:" from the start of a line. */
static const struct glyph *take_opening(struct markup *markup, struct span text)
{
    enum { FENCE_LENGTH = 3 };
    if (glyph_in(text.at, "`~") && text.at->repeat == FENCE_LENGTH) {
        const struct glyph *end = text.at + 1;
        if (end < text.end && glyph_skip((struct span){end, text.end}) == text.end)
            end = text.end;
        markup->is_marked |= end == text.end;
        break_blocks(markup);
        return end;
    }
    const struct glyph *end = markup->depth ? NULL : reply_line_skip_answer_label(text);
    if (end && !blocks_are_in_tags(markup->blocks))
        drop_drafts(markup, text.at->line);
    blocks_begin_line(markup->blocks);
    return end ? end : text.at;
}

/* Where a line that fills the lexer can be cut without harm to a word or a tag. */
static const struct glyph *find_cut(struct span text)
{
    for (const struct glyph *at = text.end - 1; at > text.end - CUT_GLYPHS; at--)
        if (at->kind != GLYPH_SYMBOL ? at->spaced : at[-1].fold == ',')
            return at;
    return text.end;
}

static void count_line(struct markup *markup, struct span text)
{
    if (!markup->line_count)
        glyph_quote(markup->first_line, BLOCKS_QUOTE_SIZE, text);
    if (text.at->line > markup->line + 1)
        blocks_take_blank_line(markup->blocks);
    markup->line_count += text.at->line > markup->line;
    markup->line = text.at->line;
}

static size_t take_glyphs(void *context, struct span line, bool whole)
{
    struct markup *markup = context;
    struct span text = {line.at, whole ? line.end : find_cut(line)}, found;
    count_line(markup, text);
    if (!markup->in_long_line)
        text.at = take_opening(markup, text);
    for (const struct tag *tag; (tag = find_tag(markup, text, &found)); text.at = found.end) {
        take_text(markup, (struct span){text.at, found.at});
        take_tag(markup, tag->kind, found.at->line);
    }
    if (markup->in_long_line && blocks_end_in_move(markup->blocks) && text.at == line.at &&
        !markup->depth)
        blocks_take_data(markup->blocks, text);
    else
        take_text(markup, text);
    markup->in_long_line = !whole;
    markup->in_comment &= !whole;
    if (whole)
        blocks_end_line(markup->blocks);
    return (size_t)(text.end - line.at);
}

struct markup *markup_new(const struct names *labels, struct answer_sink sink)
{
    struct markup *markup = memory_new(1, sizeof *markup);
    markup->labels = *labels;
    markup->blocks = blocks_new(&markup->labels, sink);
    lexer_init(&markup->lexer, take_glyphs, markup);
    return markup;
}

void markup_free(struct markup *markup)
{
    if (markup)
        blocks_free(markup->blocks);
    free(markup);
}

void markup_feed(struct markup *markup, const char *text, size_t length)
{
    lexer_feed(&markup->lexer, text, length);
}

void markup_finish(struct markup *markup, struct reply_outline *outline)
{
    lexer_break(&markup->lexer);
    *outline = blocks_finish(markup->blocks, markup->line_count, markup->line, markup->in_thought);
    outline->is_open |= markup->depth > 0;
    outline->is_marked = markup->is_marked;
    memcpy(outline->first_ignored, markup->first_line, BLOCKS_QUOTE_SIZE);
}
