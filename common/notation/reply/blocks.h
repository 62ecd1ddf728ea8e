#pragma once

#include "notation/reply/answer_text.h"
#include "notation/reply/reply_line.h"
#include "notation/scan/lexer.h"

enum {
    BLOCKS_QUOTE_SIZE = 200,
    BLOCKS_WAITING_GLYPHS = 2 * LEXER_GLYPHS,
    BLOCKS_KEPT_GLYPHS = 128
};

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

/* Groups a reply's lines into blocks of moves, and sends on each that may be the last. */
struct blocks {
    struct names labels;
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

    struct glyph last_move[BLOCKS_KEPT_GLYPHS];
    size_t last_move_length;

    /* The first `block_glyphs` are of the open block. A later move may claim the rest. */
    struct glyph waiting[BLOCKS_WAITING_GLYPHS];
    size_t waiting_count, block_glyphs;
};

/* A line that may be a move, data or prose. */
void blocks_take_line(struct blocks *blocks, struct span text);

/* Text whose kind is already known. */
void blocks_take_data(struct blocks *blocks, struct span text);
void blocks_take_prose(struct blocks *blocks, struct span text);

/* For a fence, a tag or a list, which no block of lines reaches across. */
void blocks_break(struct blocks *blocks);

/* A new answer starts on that line. `form` has bits of enum move_form. */
void blocks_replace_answer(struct blocks *blocks, uint64_t line, unsigned form);

/* Whatever came before the start of the answer is a draft, even if nothing follows. */
void blocks_drop_drafts(struct blocks *blocks, uint64_t line);
