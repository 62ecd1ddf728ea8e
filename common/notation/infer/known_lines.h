#pragma once

#include "notation/scan/grammar.h"
#include "notation/scan/mentions.h"

enum { KNOWN_LINES_KINDS = 64 };

/* The kinds of line that accompany the moves of a text: boards, call traces, echoes. */
struct known_lines {
    int count;
    uint64_t keys[KNOWN_LINES_KINDS];
};

void known_lines_learn(struct known_lines *known_lines, const struct grammar *grammar,
                       const struct sample *sample);
bool known_lines_has(const struct known_lines *known_lines, const struct grammar *grammar,
                     const struct mentions *line);
