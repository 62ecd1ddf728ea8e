#pragma once

#include "puzzle/report.h"

enum { MOVE_LOG_OPENING_MOVES = 1 << 16, EXCERPT_MOVES = 1024 };

/* The first and the latest moves of a text of any length, legal or not. */
struct move_log {
    uint64_t count;
    struct move opening[MOVE_LOG_OPENING_MOVES];
    struct move latest[MOVE_LOG_OPENING_MOVES]; /* a ring */
};

/* A run of legal moves around the first thing that went wrong: all of them, if they are few. */
struct excerpt {
    uint64_t skipped;   /* how many moves came before */
    struct board start; /* the board after those */
    size_t count;
    struct move moves[EXCERPT_MOVES];
};

/* A move_listener whose context is a zeroed move_log. */
void move_log_add(void *context, const struct move *moves, const uint64_t *lines, size_t count);

/* Whether their first moves use the same pegs, as far as both are known. */
bool move_log_opens_alike(const struct move_log *a, const struct move_log *b);

/* `report` is the judgement of the recorded moves. */
void move_log_excerpt(const struct move_log *log, const struct report *report,
                      struct excerpt *excerpt);
