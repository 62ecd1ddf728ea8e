#pragma once

#include "notation/scan/grammar.h"

enum { KNOWN_LINES_KINDS = 64 };

/* The kinds of line that accompany the moves of a text: boards, call traces, echoes. */
struct known_lines {
    int count;
    uint64_t keys[KNOWN_LINES_KINDS];
};

void known_lines_learn(struct known_lines *known_lines, const struct grammar *grammar,
                       const struct sample *sample);
bool known_lines_has(const struct known_lines *known_lines, const struct grammar *grammar,
                     struct span line);

/* What text that is no move might be hiding. */
enum stray {
    STRAY_NEVER,
    STRAY_BETWEEN_MOVES, /* stray if it stands between moves */
    STRAY_ANYWHERE,      /* stray wherever it stands */
};

struct stray_place {
    bool beside_move; /* it shares its line with a move */
    bool after_move;  /* some move has been read */
    int start_peg;    /* of the tower, or -1 */
};

enum stray stray_text_judge(const struct grammar *grammar, struct span text,
                            struct stray_place place);

/* The one check that even the text allowed by {text} must pass. */
bool stray_text_hides_move(const struct grammar *grammar, struct span text,
                           struct stray_place place);

/* Does this text, just before the first thing that looks like a move, make a banner of it? */
bool stray_text_opens_banner(struct span before, const struct pattern *pattern);

/* Does this text, just after it? */
bool stray_text_closes_banner(const struct grammar *grammar, struct span after);
