#pragma once

#include "notation/grammar.h"

enum { SCENERY_KINDS = 64 };

/* The kinds of line that accompany the moves of a text: boards, call traces, echoes. */
struct scenery {
    int count;
    uint64_t keys[SCENERY_KINDS];
};

void noise_learn(struct scenery *scenery, const struct grammar *grammar, const struct page *page);
bool noise_is_scenery(const struct scenery *scenery, const struct grammar *grammar,
                      struct span line);

/* What text that is no move might be hiding. */
enum noise {
    NOISE_HARMLESS,
    NOISE_SUSPECT, /* stray if it stands between moves */
    NOISE_STRAY,   /* stray wherever it stands */
};

struct noise_place {
    bool beside_move; /* it shares its line with a move */
    bool after_move;  /* some move has been read */
    int start_peg;    /* of the tower, or -1 */
};

enum noise noise_judge(const struct grammar *grammar, struct span text, struct noise_place place);

/* The one check that even the text allowed by {text} must pass. */
bool noise_hides_move(const struct grammar *grammar, struct span text, struct noise_place place);

/* Does this text, just before the first thing that looks like a move, make a banner of it? */
bool noise_opens_banner(struct span before, const struct pattern *pattern);

/* Does this text, just after it? */
bool noise_closes_banner(const struct grammar *grammar, struct span after);
