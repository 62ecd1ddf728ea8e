#pragma once

#include "diagnosis/diagnosis.h"

/* The textbook solver, with a knob for each thing that students get wrong. */

enum role { SOURCE, TARGET, SPARE };

struct recursion {
    enum role outer[3];    /* the pegs that the program starts with */
    int extra_disks;       /* added to the number that it was given */
    enum role calls[2][3]; /* what each recursive call passes as source, target and spare */
    int steps_down[2];     /* how many fewer disks each call gets; 0 if it is missing */
    enum role printed[2];
    enum role base_printed[2];
    int base_prints; /* how many times the smallest disk's move is printed */
};

extern const struct recursion recursion_correct;

/* True if the recursion prints exactly these moves, with these disks where they say any. */
bool recursion_prints(const struct recursion *recursion, const struct diagnosis_evidence *output);
