#pragma once

#include "notation/infer/numbering.h"
#include "notation/notation.h"

/* The moves that a sample seems to hold, supposing that it calls the pegs by certain names. */
struct candidate {
    size_t moves;
    size_t weight; /* for comparing suppositions; 0 if there are no moves */
    bool directed, varied, frozen;
    bool unmistakable; /* no caption of a board is worded so */
    struct numbering numbering;
    bool has_odd_pegs; /* they have `peg_numbers`, which start at neither 0 nor 1 */
    uint32_t peg_numbers[MAX_PEGS];
    struct notation notation;
    const struct reader_rule *rule;        /* that found the moves */
    struct roles roles[NOTATION_WORDINGS]; /* by wording */
};

/* While `paused`, more text is expected, so a line that may be a banner is left alone. */
void candidate_find(struct candidate *candidate, const struct sample *sample,
                    const struct names *names, bool paused);
