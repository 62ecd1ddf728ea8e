#pragma once

#include "notation/scan/grammar.h"
#include "notation/scan/mentions.h"

/* Text that is no move, and where it stands. */
struct stray_text {
    const struct grammar *grammar;
    const struct mentions *mentions;
    bool beside_move; /* it shares its line with a move */
    bool after_move;  /* some move has been read */
    int start_peg;    /* of the tower, or -1 */
};

/* Where such text might be hiding a move, and so makes the whole text unreadable. */
enum stray {
    STRAY_NEVER,
    STRAY_DOUBTED,       /* nowhere, but a person should look */
    STRAY_BETWEEN_MOVES, /* and after the last, a person should look */
    STRAY_ANYWHERE,
};

struct stray_rule {
    struct reader_rule rule;
    enum stray stray;
    bool (*applies)(const struct stray_text *piece);
};

/* The first rule that applies. One always does. */
const struct stray_rule *stray_text_judge(const struct stray_text *piece);

/* Do the words make it a title or a footer, which carries the tower from its start to its goal? */
bool stray_text_is_title(const struct stray_text *piece, const struct puzzle *puzzle);

/* Revises the rule for a whole line that stands before the first move, or after a solution. */
const struct stray_rule *stray_text_judge_outside(const struct stray_text *piece,
                                                  const struct puzzle *puzzle,
                                                  const struct stray_rule *rule);

/* The same for text that {text} allows, which has fewer rules to pass. NULL if it passes. */
const struct stray_rule *stray_text_judge_allowed(const struct stray_text *piece);
