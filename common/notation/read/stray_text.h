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
enum stray { STRAY_NEVER, STRAY_BETWEEN_MOVES, STRAY_ANYWHERE };

struct stray_rule {
    struct reader_rule rule;
    enum stray stray;
    bool (*applies)(const struct stray_text *piece);
};

/* The first rule that applies. One always does. */
const struct stray_rule *stray_text_judge(const struct stray_text *piece);

/* The same for text that {text} allows, which has fewer rules to pass. NULL if it passes. */
const struct stray_rule *stray_text_judge_allowed(const struct stray_text *piece);
