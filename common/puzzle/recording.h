#pragma once

#include "puzzle/report.h"

enum { RECORDING_OPENING_MOVES = 1 << 16, EXCERPT_MOVES = 1024 };

/* The first and the latest moves of a text of any length, legal or not. */
struct recording {
    uint64_t count;
    struct move opening[RECORDING_OPENING_MOVES];
    struct move latest[RECORDING_OPENING_MOVES]; /* a ring */
};

/* A run of legal moves around the first thing that went wrong: all of them, if they are few. */
struct excerpt {
    uint64_t skipped;   /* how many moves came before */
    struct board start; /* the board after those */
    size_t count;
    struct move moves[EXCERPT_MOVES];
};

/* A move_listener whose context is a zeroed recording. */
void recording_hear(void *context, const struct move *moves, const uint64_t *lines, size_t count);

/* `report` is the judgement of the recorded moves. */
void recording_excerpt(const struct recording *recording, const struct report *report,
                       struct excerpt *excerpt);
