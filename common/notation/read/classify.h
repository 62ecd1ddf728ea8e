/* The one place that decides whether something in a line is a move, and what the rest is. */
#pragma once

#include "notation/infer/reading.h"
#include "notation/read/move_sink.h"
#include "notation/read/stray_text.h"

/* The line being read, and all else that a decision may depend on. */
struct line {
    const struct reading *reading;
    struct move_sink *sink; /* with the moves so far */
    int pegs;
    int start_peg; /* of the tower, or -1 */
    bool strict;
    bool after_move; /* some move has been read */
    struct span text;
    bool is_long; /* it comes in parts, and `text` is one of them */
    bool has_move;
    enum title_kind title;
    bool is_studied; /* the next two are filled in. Most lines never need them */
    struct mentions mentions;
    bool is_known; /* it is of a kind that accompanies the moves */
};

/* A match, and what surrounds it on its line. */
struct line_match {
    const struct pattern *pattern;
    struct match match;
    struct span before; /* since the last move on the line */
    struct span after;
    bool clear_before; /* nothing but symbols */
};

struct move_rule {
    struct reader_rule rule;
    bool is_move;
    bool (*applies)(struct line *line, const struct line_match *found);
};

/* Is the match a move? Returns the rule that says. */
const struct move_rule *classify_match(struct line *line, const struct line_match *found);

/* Could a move that was taken be a footer in unknown words, which stands in for the last move? */
bool classify_may_be_footer(const struct line *line, const struct line_match *found);

/* What text outside the moves might be hiding. It is all of the line, or part of it. */
const struct stray_rule *classify_text(struct line *line, struct span text, bool beside_move);

/* The same for text that has been read as part of a board. */
const struct stray_rule *classify_board(struct line *line, struct span text, bool beside_move);

/* The same for text that {text} allows. NULL if it hides nothing. */
const struct stray_rule *classify_allowed_text(const struct line *line, struct span text);
