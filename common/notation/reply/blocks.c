/*
 * A block is a list in brackets, the text in <answer> tags, or a run of lines that are moves. Each
 * replaces the one before, unless it is introduced as a check and written in another way. Until
 * there is a block, all the text is the answer, so that any notation can still be read.
 *
 * Only the shape of the text counts here. No move is tried against the rules.
 */
#include "notation/reply/blocks.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "notation/scan/lexer.h"
#include "notation/scan/words.h"

enum { SENTENCE_WORDS = 6, WAITING_GLYPHS = 2 * LEXER_GLYPHS, KEPT_GLYPHS = 128 };

struct block {
    uint64_t line; /* 0 if no block is open */
    uint64_t moves, gaps;
    struct reply_line first, last; /* their text is gone */
    enum cue cue;                  /* that introduced it */
    bool is_answer;
};

/* What has come since the last move. */
struct gap {
    bool has_blank, has_prose;
    bool leaves_subject; /* some of the prose is not about disks or steps */
    bool has_cue;
};

struct blocks {
    const struct names *labels;
    struct answer_text text;
    struct reply_outline outline;
    unsigned answer_form; /* 0 until there is an answer */
    bool is_tagged;       /* the answer was in tags */
    bool in_tags;
    bool is_announced; /* the last line promised an answer */
    enum cue cue;
    struct block block;
    struct gap gap;
    bool ends_in_move; /* the text so far does, and its line may go on */

    struct glyph last_move[KEPT_GLYPHS];
    size_t last_move_length;

    /* The first `block_glyphs` are of the open block. A later move may claim the rest. */
    struct glyph waiting[WAITING_GLYPHS];
    size_t waiting_count, block_glyphs;
};

struct blocks *blocks_new(const struct names *labels, struct answer_sink sink)
{
    struct blocks *blocks = memory_new(1, sizeof *blocks);
    blocks->labels = labels;
    blocks->text.sink = sink;
    answer_text_begin(&blocks->text, 1);
    return blocks;
}

void blocks_free(struct blocks *blocks)
{
    answer_text_deinit(&blocks->text);
    free(blocks);
}

static void note(uint64_t *first, uint64_t line)
{
    if (!*first)
        *first = line;
}

/* While there is no answer, and in tags, the reader gets every line. */
static bool sends_all(const struct blocks *blocks)
{
    return !blocks->answer_form || blocks->in_tags;
}

static void begin_answer(struct blocks *blocks, uint64_t line)
{
    if (blocks->answer_form)
        note(&blocks->outline.other_line, blocks->text.first_line);
    answer_text_begin(&blocks->text, line);
    blocks->outline.moves = blocks->outline.check_line = 0;
    blocks->answer_form = 0;
    blocks->is_tagged = false;
}

static void replace_answer(struct blocks *blocks, uint64_t line, unsigned form)
{
    if (blocks->answer_form == form)
        note(&blocks->outline.draft_line, blocks->text.first_line);
    begin_answer(blocks, line);
    blocks->answer_form = form;
}

static void send_waiting(struct blocks *blocks)
{
    answer_text_add(&blocks->text,
                    (struct span){blocks->waiting, blocks->waiting + blocks->waiting_count});
    blocks->waiting_count = blocks->block_glyphs = 0;
}

static void wait_with(struct blocks *blocks, struct span text)
{
    size_t count = (size_t)(text.end - text.at);
    if (blocks->waiting_count + count > WAITING_GLYPHS && blocks->block.is_answer &&
        !blocks->gap.has_prose)
        send_waiting(blocks);
    if (blocks->waiting_count + count > WAITING_GLYPHS)
        return;
    memcpy(blocks->waiting + blocks->waiting_count, text.at, count * sizeof *text.at);
    blocks->waiting_count += count;
}

static void add_to_block(struct blocks *blocks, struct span text)
{
    if (blocks->block.is_answer) {
        send_waiting(blocks);
        answer_text_add(&blocks->text, text);
    } else {
        wait_with(blocks, text);
        blocks->block_glyphs = blocks->waiting_count;
    }
}

static void make_answer(struct blocks *blocks)
{
    replace_answer(blocks, blocks->waiting->line, blocks->block.first.form);
    blocks->waiting_count = blocks->block_glyphs;
    send_waiting(blocks);
    blocks->block.is_answer = true;
    blocks->outline.moves = blocks->block.moves;
}

static bool is_check(const struct blocks *blocks)
{
    const struct block *block = &blocks->block;
    return blocks->answer_form && block->cue == CUE_CHECK &&
           (blocks->is_tagged || block->first.form != blocks->answer_form);
}

/* One move by itself is mostly a step of a plan, but it may be all that came of an answer. */
static bool is_lone_answer(const struct blocks *blocks)
{
    const struct block *block = &blocks->block;
    if (!blocks->answer_form)
        return block->first.form & FORM_DISK;
    return block->cue == CUE_ANSWER || block->first.form == blocks->answer_form;
}

static void end_block(struct blocks *blocks)
{
    struct block *block = &blocks->block;
    blocks->waiting_count = blocks->block_glyphs;
    if (block->is_answer)
        send_waiting(blocks);
    else if (block->line && !is_check(blocks) && is_lone_answer(blocks))
        make_answer(blocks);
    if (block->line && !block->is_answer)
        note(&blocks->outline.other_line, block->line);
    if (block->moves > 1 && !block->is_answer)
        note(&blocks->outline.check_line, block->line);
    *block = (struct block){0};
}

void blocks_break(struct blocks *blocks)
{
    end_block(blocks);
    blocks->waiting_count = blocks->block_glyphs = 0;
}

/* Is this how a solution starts: with the smallest disk, where the block's first move began? */
static bool starts_again(const struct block *block, const struct reply_line *line)
{
    if (!(line->form & FORM_DISK))
        return line->form & FORM_COUNTER && line->counter <= block->first.counter;
    return line->disk < block->first.disk ||
           (line->disk == block->first.disk && line->source == block->first.source);
}

/* An answer may have boards, blank lines or the headings of its parts between its moves. */
static bool continues_block(const struct blocks *blocks, const struct reply_line *line)
{
    const struct block *block = &blocks->block;
    const struct gap *gap = &blocks->gap;
    bool is_alike = ((line->form ^ block->last.form) & ~(unsigned)FORM_REMARK) == 0;
    if (!block->line || (!gap->has_blank && !gap->has_prose))
        return block->line;
    if (is_alike && line->form & FORM_COUNTER && line->counter == block->last.counter + 1)
        return true;
    bool gaps_are_usual = block->gaps > 1 && 2 * block->gaps >= block->moves;
    if (!gap->has_prose)
        return gaps_are_usual || block->moves == 1 || line->form == FORM_BARE ||
               (is_alike && (block->gaps || !starts_again(block, line)));
    return is_alike && !gap->has_cue &&
           (gaps_are_usual || (!gap->leaves_subject && !starts_again(block, line)));
}

/* Data just above the first move may be its header, or the number of moves. */
static void begin_block(struct blocks *blocks, const struct reply_line *line)
{
    size_t start = blocks->waiting_count, end = start;
    uint64_t first_line = line->text.at->line;
    while (start > blocks->block_glyphs && blocks->waiting[start - 1].line + 1 >= first_line &&
           end - start < LEXER_GLYPHS)
        first_line = blocks->waiting[--start].line;
    end_block(blocks);
    memmove(blocks->waiting, blocks->waiting + start, (end - start) * sizeof *blocks->waiting);
    blocks->waiting_count = end - start;
    blocks->block = (struct block){.line = line->text.at->line, .first = *line, .cue = blocks->cue};
}

/* A board at the end of one part of the answer is too rare for the reader to know it for one. */
static void cross_gap(struct blocks *blocks)
{
    blocks->block.gaps += blocks->gap.has_blank || blocks->gap.has_prose;
    if (blocks->gap.has_prose && blocks->block.is_answer)
        blocks->waiting_count = blocks->block_glyphs = 0;
}

static void take_move(struct blocks *blocks, const struct reply_line *line)
{
    struct block *block = &blocks->block;
    if (sends_all(blocks))
        answer_text_add(&blocks->text, line->text);
    if (blocks->in_tags) {
        blocks->answer_form = line->form;
        blocks->outline.moves++;
        return;
    }
    if (continues_block(blocks, line))
        cross_gap(blocks);
    else
        begin_block(blocks, line);
    block->moves += 1 + line->several;
    block->last = *line;
    blocks->gap = (struct gap){0};
    add_to_block(blocks, line->text);
    if (block->is_answer)
        blocks->outline.moves = block->moves;
    else if (block->moves > 1 && !is_check(blocks))
        make_answer(blocks);
    if (block->is_answer)
        blocks->cue = CUE_NONE;
}

void blocks_take_data(struct blocks *blocks, struct span text)
{
    if (sends_all(blocks))
        answer_text_add(&blocks->text, text);
    if (blocks->in_tags)
        return;
    wait_with(blocks, text);
    if (blocks->block.line && !blocks->gap.has_blank && !blocks->gap.has_prose)
        blocks->block_glyphs = blocks->waiting_count;
}

static bool speaks_of_moves(struct span text)
{
    return words_in(lexicon_disk, text) || words_in(lexicon_step, text) ||
           words_in(lexicon_part, text);
}

/* Any heading ends a check, but plain prose within one does not. */
static void follow_cue(struct blocks *blocks, struct span text)
{
    enum cue cue = reply_line_cue(text);
    bool is_heading = reply_line_is_heading(text);
    if (cue || (is_heading && !speaks_of_moves(text)))
        blocks->cue = cue;
    blocks->gap.has_cue |= cue != CUE_NONE;
    blocks->is_announced = cue == CUE_ANSWER && is_heading;
}

void blocks_take_prose(struct blocks *blocks, struct span text)
{
    struct reply_outline *outline = &blocks->outline;
    if (sends_all(blocks))
        answer_text_add(&blocks->text, text);
    if (!outline->other_line && reply_line_tells_a_move(text))
        outline->other_line = text.at->line;
    outline->has_sentence =
        outline->has_sentence ||
        (glyph_in(text.end - 1, ".:") && reply_line_longest_phrase(text) >= SENTENCE_WORDS);
    follow_cue(blocks, text);
    blocks->gap.has_prose = true;
    blocks->gap.leaves_subject = blocks->gap.leaves_subject || !speaks_of_moves(text);
    blocks->waiting_count = blocks->block_glyphs;
}

/* How many glyphs start the line as they did the last move, pegs and numbers aside. */
static size_t count_alike(const struct blocks *blocks, struct span text)
{
    struct span move = {blocks->last_move, blocks->last_move + blocks->last_move_length};
    const struct glyph *start = text.at;
    while (text.at < text.end && move.at < move.end && text.at->kind == move.at->kind) {
        bool are_pegs = glyph_is_capital(text.at) && glyph_is_capital(move.at) &&
                        glyph_skip(text) == text.at + 1 && glyph_skip(move) == move.at + 1;
        if (text.at->kind == GLYPH_DIGIT || are_pegs) {
            text.at = glyph_skip(text);
            move.at = glyph_skip(move);
        } else if (text.at->fold == move.at->fold) {
            text.at++;
            move.at++;
        } else {
            break;
        }
    }
    return (size_t)(text.at - start);
}

/* A move that is cut short, or garbled near its end, is for the reader to refuse. */
static bool is_damaged_move(const struct blocks *blocks, struct span text)
{
    size_t alike = count_alike(blocks, text);
    if (text.at + alike == text.end)
        return !glyph_only_symbols(text) &&
               (text.at->kind != GLYPH_DIGIT || glyph_skip(text) < text.end);
    return blocks->block.line && !blocks->gap.has_prose && blocks->block.last.form != FORM_BARE &&
           2 * alike >= blocks->last_move_length && !words_in(lexicon_summary, text);
}

static void remember_move(struct blocks *blocks, struct span text)
{
    size_t count = (size_t)(text.end - text.at);
    blocks->last_move_length = count < KEPT_GLYPHS ? count : KEPT_GLYPHS;
    memcpy(blocks->last_move, text.at, blocks->last_move_length * sizeof *text.at);
}

void blocks_take_line(struct blocks *blocks, struct span text)
{
    struct reply_line line = blocks->block.last;
    bool repeats = blocks->block.moves > 1 && !blocks->gap.has_blank && !blocks->gap.has_prose &&
                   text.at + count_alike(blocks, text) == text.end;
    line.text = text;
    line.counter++;
    if (!repeats)
        line = reply_line_read(text, blocks->labels);
    if (line.kind == REPLY_LINE_MOVE && !repeats)
        remember_move(blocks, line.text);
    if (line.kind != REPLY_LINE_MOVE && is_damaged_move(blocks, text))
        line =
            (struct reply_line){REPLY_LINE_MOVE, text,
                                blocks->block.line ? blocks->block.last.form : blocks->answer_form};
    blocks->ends_in_move = line.kind == REPLY_LINE_MOVE;
    if (line.kind == REPLY_LINE_MOVE)
        take_move(blocks, &line);
    else if (line.kind == REPLY_LINE_DATA)
        blocks_take_data(blocks, text);
    else
        blocks_take_prose(blocks, text);
}

void blocks_drop_drafts(struct blocks *blocks, uint64_t line)
{
    blocks_break(blocks);
    if (blocks->outline.moves > 1)
        note(&blocks->outline.draft_line, blocks->text.first_line);
    begin_answer(blocks, line);
    blocks->cue = CUE_ANSWER;
}

void blocks_take_blank_line(struct blocks *blocks)
{
    blocks->gap.has_blank = true;
}

void blocks_begin_line(struct blocks *blocks)
{
    blocks->is_announced = false;
}

void blocks_end_line(struct blocks *blocks)
{
    blocks->ends_in_move = false;
}

void blocks_begin_list(struct blocks *blocks, uint64_t line)
{
    blocks_break(blocks);
    if (!blocks->in_tags)
        replace_answer(blocks, line, FORM_LIST);
    blocks->answer_form = FORM_LIST;
    blocks->cue = CUE_NONE;
    blocks->last_move_length = 0;
}

void blocks_add_to_list(struct blocks *blocks, const struct glyph *glyph, bool starts_item)
{
    blocks->outline.moves += starts_item;
    (starts_item ? answer_text_add_apart : answer_text_add)(&blocks->text,
                                                            (struct span){glyph, glyph + 1});
}

void blocks_set_in_tags(struct blocks *blocks, bool in_tags)
{
    blocks->in_tags = in_tags;
}

void blocks_end_tagged_answer(struct blocks *blocks)
{
    if (!blocks->answer_form)
        blocks->answer_form = FORM_WORDS;
    blocks->is_tagged = true;
    blocks->cue = CUE_NONE;
}

bool blocks_are_in_tags(const struct blocks *blocks)
{
    return blocks->in_tags;
}

bool blocks_have_answer(const struct blocks *blocks)
{
    return blocks->answer_form;
}

bool blocks_have_moves(const struct blocks *blocks)
{
    return blocks->outline.moves;
}

bool blocks_end_in_move(const struct blocks *blocks)
{
    return blocks->ends_in_move;
}

struct reply_outline blocks_finish(struct blocks *blocks, uint64_t line_count, uint64_t last_line,
                                   bool is_draft)
{
    struct reply_outline *outline = &blocks->outline;
    outline->is_open = blocks->in_tags || blocks->block.is_answer;
    blocks_break(blocks);
    if (is_draft || (blocks->is_announced && blocks->answer_form))
        blocks_drop_drafts(blocks, last_line);
    answer_text_flush(&blocks->text);
    outline->last_move_line = blocks->text.line;
    outline->answer_line = blocks->text.first_line;
    outline->ignored_lines = line_count - blocks->text.line_count;
    return *outline;
}
