#pragma once

#include "notation/reply/answer_text.h"
#include "notation/scan/names.h"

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

/* Cuts a reply into blocks of moves, and sends each that may be the last to a sink. */
struct blocks;

struct blocks *blocks_new(const struct names *labels, struct answer_sink sink);
void blocks_free(struct blocks *blocks);

/* UTF-8, in chunks that may end anywhere. */
void blocks_feed(struct blocks *blocks, const char *text, size_t length);
void blocks_finish(struct blocks *blocks, struct reply_outline *outline);
