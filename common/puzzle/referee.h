#pragma once

#include "puzzle/report.h"

/* Follows one attempt at one puzzle. It owns nothing, so it may be copied. */
struct referee {
    struct puzzle puzzle;
    const struct search *search; /* borrowed; may be NULL */
    struct distance optimum;
    struct board board;
    uint64_t moves;
    uint64_t first_wasted; /* 0 while on a shortest route, or where we cannot tell */
    enum fault fault;      /* why the last referee_play() stopped short */
    struct move refused;
};

void referee_init(struct referee *referee, const struct puzzle *puzzle,
                  const struct search *search);

/*
 * Plays moves up to the first illegal one, and returns how many were legal. Each call costs one
 * distance on top of its moves, so long transcripts should come in batches of a thousand or more.
 */
size_t referee_play(struct referee *referee, const struct move *moves, size_t count);

/*
 * Plays at once the shortest transfer of the smallest `disks`, which stand on `from`, in a puzzle
 * of three pegs that allows every move. Declines if the first wasted move is among them.
 */
bool referee_transfer(struct referee *referee, int disks, int from, int to);

/* Takes back the last `count` moves, before which the position was `earlier`. */
void referee_rewind(struct referee *referee, const struct board *earlier, uint64_t count);

enum verdict referee_verdict(const struct referee *referee);

/* Starts a report afresh. `labels` names the pegs in its message, and may be NULL. */
void referee_report(const struct referee *referee, const struct labels *labels,
                    struct report *report);

/* The same, for a caller who has kept the distance to the goal but not the search. */
void referee_report_knowing(const struct referee *referee, struct distance remaining,
                            const struct labels *labels, struct report *report);
