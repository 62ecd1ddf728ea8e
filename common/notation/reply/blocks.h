#pragma once

#include "notation/reply/answer_text.h"
#include "notation/reply/reply_line.h"

enum { BLOCKS_QUOTE_SIZE = 200 };

/* What a reply holds besides its answer. A line is 0 if there is none. */
struct reply_outline {
    uint64_t answer_line;    /* where the text that was sent to the sink starts */
    uint64_t moves;          /* lines of moves in the answer, or items of its list */
    uint64_t last_move_line; /* of the answer */
    uint64_t draft_line;     /* an earlier block that is written like the answer */
    uint64_t other_line;     /* any moves that were passed over */
    uint64_t check_line;     /* a block after the answer, taken for a check of it */
    uint64_t ignored_lines;
    char first_ignored[BLOCKS_QUOTE_SIZE];
    bool is_marked;    /* it has a fence, a tag, "moves = [" or a list with comments */
    bool has_sentence; /* of some length */
    bool is_open;      /* the text ends in the answer */
};

/* Groups a reply's lines into blocks of moves, and sends on each that may be the last. */
struct blocks;

/* `labels` is borrowed. */
struct blocks *blocks_new(const struct names *labels, struct answer_sink sink);
void blocks_free(struct blocks *blocks);

/* A line that may be a move, data or prose. */
void blocks_take_line(struct blocks *blocks, struct span text);

/* Text whose kind is already known. */
void blocks_take_data(struct blocks *blocks, struct span text);
void blocks_take_prose(struct blocks *blocks, struct span text);
void blocks_take_blank_line(struct blocks *blocks);

/* Not for a fence, after which an answer that was announced is still to come. */
void blocks_begin_line(struct blocks *blocks);
void blocks_end_line(struct blocks *blocks);

/* For a fence, a tag or a list, which no block of lines reaches across. */
void blocks_break(struct blocks *blocks);

/* Whatever came before the start of the answer is a draft, even if nothing follows. */
void blocks_drop_drafts(struct blocks *blocks, uint64_t line);

/* A list in brackets is the new answer, or part of the one in tags. */
void blocks_begin_list(struct blocks *blocks, uint64_t line);
void blocks_add_to_list(struct blocks *blocks, const struct glyph *glyph, bool starts_item);

/* All that stands in <answer> tags is one block. */
void blocks_set_in_tags(struct blocks *blocks, bool in_tags);
void blocks_end_tagged_answer(struct blocks *blocks);

bool blocks_are_in_tags(const struct blocks *blocks);
bool blocks_have_answer(const struct blocks *blocks);
bool blocks_have_moves(const struct blocks *blocks);

/* Does the line so far end in a move? */
bool blocks_end_in_move(const struct blocks *blocks);

/*
 * Ends a reply of `line_count` lines with text, of which `last_line` is the last. With
 * `is_draft`, nothing in it is an answer. It leaves out what only the markup shows.
 */
struct reply_outline blocks_finish(struct blocks *blocks, uint64_t line_count, uint64_t last_line,
                                   bool is_draft);
