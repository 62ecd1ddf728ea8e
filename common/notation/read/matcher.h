#pragma once

#include "notation/boards/differences.h"
#include "notation/fast/block_match.h"
#include "notation/fast/line_cache.h"
#include "notation/infer/reading.h"
#include "notation/scan/lexer.h"

enum { QUOTE_SIZE = 200 };

struct quote {
    uint64_t line; /* 0 if there is none */
    char text[QUOTE_SIZE];
};

/* What there was in the text besides moves. */
struct other_text {
    uint64_t ignored_lines;
    uint64_t last_ignored;
    struct quote first_ignored;
    struct quote suspect; /* stray as soon as a move follows */
    struct quote stray;   /* reading stopped here */
    struct quote total;   /* a line that states how many moves there are */
    uint64_t total_value;
};

/* Reads a text under one reading, and hands its moves to a sink. */
struct matcher {
    const struct reading *reading;
    bool strict;
    bool without_block_match;
    int start_peg;
    struct move_sink sink;
    struct other_text other_text;
    struct differences boards;
    bool in_long_line; /* the lexer has handed over part of this line already */
    bool line_has_move;
    uint64_t irregularities; /* rises with each thing read that is not a plain move */
    struct move last_move;
    uint32_t last_step; /* its counter, or 0 */
    uint64_t last_line;
    char opening[TRANSCRIPT_KEPT_LINES][QUOTE_SIZE];
    struct lexer lexer;
    struct line_cache cache;
    struct block_match block_match;
};

/* The reading and the delivered are borrowed. */
struct matcher *matcher_new(const struct reading *reading, const struct transcript_setup *setup,
                            struct delivered_moves *delivered);
void matcher_free(struct matcher *matcher);

/* All text enters here, as UTF-8. Returns false once no further text can matter. */
bool matcher_feed(struct matcher *matcher, const char *at, size_t length);

/* Plays the moves of all complete lines. */
void matcher_flush(struct matcher *matcher);
void matcher_finish(struct matcher *matcher);

static inline bool matcher_is_done(const struct matcher *matcher)
{
    return matcher->sink.done || matcher->other_text.stray.line;
}
