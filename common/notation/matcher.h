#pragma once

#include "notation/boards.h"
#include "notation/lexer.h"
#include "notation/memo.h"
#include "notation/reading.h"
#include "notation/shortcut.h"

enum { QUOTE_SIZE = 200 };

struct quote {
    uint64_t line; /* 0 if there is none */
    char text[QUOTE_SIZE];
};

/* What there was in the text besides moves. */
struct leftovers {
    uint64_t ignored_lines;
    uint64_t last_ignored;
    struct quote sample;
    struct quote suspect; /* stray as soon as a move follows */
    struct quote stray;   /* reading stopped here */
    struct quote total;   /* a line that states how many moves there are */
    uint64_t total_value;
};

/* Reads a text under one reading, and hands its moves to a player. */
struct matcher {
    const struct reading *reading;
    bool strict;
    bool without_shortcut;
    int start_peg;
    struct player player;
    struct leftovers leftovers;
    struct boards boards;
    bool in_long_line; /* the lexer has handed over part of this line already */
    bool line_has_move;
    uint64_t oddities; /* rises with each thing read that is not a plain move */
    struct move last_move;
    uint32_t last_step; /* its counter, or 0 */
    uint64_t last_line;
    char opening[TRANSCRIPT_KEPT_LINES][QUOTE_SIZE];
    struct lexer lexer;
    struct memo memo;
    struct shortcut shortcut;
};

/* The reading and the hearsay are borrowed. */
struct matcher *matcher_new(const struct reading *reading, const struct transcript_setup *setup,
                            struct hearsay *hearsay);
void matcher_free(struct matcher *matcher);

/* All text enters here, as UTF-8. Returns false once no further text can matter. */
bool matcher_feed(struct matcher *matcher, const char *at, size_t length);

/* Plays the moves of all complete lines. */
void matcher_flush(struct matcher *matcher);
void matcher_finish(struct matcher *matcher);

static inline bool matcher_is_done(const struct matcher *matcher)
{
    return matcher->player.done || matcher->leftovers.stray.line;
}
