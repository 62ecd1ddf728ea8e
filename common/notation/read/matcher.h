#pragma once

#include "notation/boards/differences.h"
#include "notation/read/asked_total.h"
#include "notation/read/classify.h"
#include "notation/read/disk_numbers.h"
#include "notation/read/move_sink.h"
#include "notation/read/side_boards.h"
#include "notation/read/totals.h"
#include "notation/scan/lexer.h"

enum { QUOTE_SIZE = 200 };

struct quote {
    uint64_t line; /* 0 if there is none */
    char text[QUOTE_SIZE];
    const struct reader_rule *rule; /* that objected to it, or NULL */
};

/* What there was in the text besides moves. */
struct other_text {
    uint64_t ignored_lines;
    uint64_t last_ignored;
    struct quote first_ignored;
    struct quote suspect; /* stray as soon as a move follows */
    struct quote stray;   /* reading stopped here */
    struct quote doubted; /* passed over, though it may hold moves */
    struct quote unsure;  /* taken for a move, though it may be a title or a footer */
    uint64_t unsure_move; /* which move, from 1 */
    struct quote title;   /* taken for a title, though it may hold the first move */
    struct quote count;   /* of the moves, where the notation asks for one */
    uint64_t count_value;
    struct totals totals;
    int worded_lines; /* before the first move, those that may be titles */
};

/* Reads what its lexer is fed, under one reading, and hands the moves to a sink. */
struct matcher {
    const struct reading *reading;
    struct line line;
    struct move_sink sink;
    struct disk_numbers disk_numbers;
    struct other_text other_text;
    struct asked_total asked_total;
    struct layout layout;
    struct differences boards;
    struct move jump; /* to the second board. It is no move unless more boards follow */
    uint64_t jump_line;
    struct side_boards side_boards;
    struct explanation explanation; /* of the text besides moves */
    uint64_t irregularities;        /* rises with each thing read that is not a plain move */
    struct move last_move;
    uint32_t last_step; /* its counter, or 0 */
    uint64_t first_line, last_line;
    char opening[TRANSCRIPT_KEPT_LINES][QUOTE_SIZE];
    struct lexer lexer;
};

/* The reading and `delivered` are borrowed. */
struct matcher *matcher_new(const struct reading *reading, const struct transcript_setup *setup,
                            struct delivered_moves *delivered);
void matcher_free(struct matcher *matcher);

void matcher_finish(struct matcher *matcher);
void matcher_explain(const struct matcher *matcher, struct explanation *explanation);

static inline bool matcher_is_done(const struct matcher *matcher)
{
    return matcher->sink.done || matcher->other_text.stray.line;
}
