#pragma once

#include "puzzle/referee.h"

struct solution {
    int disks;
    uint64_t moves;
    uint64_t line; /* where it starts, or 0 for the first */
    struct board end;
    bool is_too_long;
};

/*
 * Follows a text past a move that is illegal only because a finished solution stands before it.
 * If nothing but whole solutions follows, the text has several, and that move was no fault.
 */
struct solutions {
    struct puzzle given;
    const struct search *search; /* of `given`; borrowed */
    struct puzzle played;        /* the tallest tower if sizes may differ, and else `given` */
    bool sizes_differ, size_is_given;
    bool is_following;
    struct solution current; /* its `end` is the board so far */
    struct move last;
    uint64_t last_line;
    int count; /* of whole solutions */
    int one_disk_count;
    uint64_t sizes; /* a bit for each, as for disks */
    uint64_t second_line;
    struct solution shown; /* the one to report: too long, or else of the wanted size */
};

void solutions_init(struct solutions *solutions, const struct referee *referee, bool size_is_given,
                    bool sizes_may_differ);

/* How many disks have been carried to the goal, if nothing else has moved. Otherwise 0. */
int solutions_solved_size(const struct solutions *solutions, const struct board *board);

/* Takes over from a referee who has played `last`, and refused the move on the next line. */
void solutions_begin(struct solutions *solutions, const struct referee *referee, struct move last,
                     uint64_t last_line, uint64_t next_line);

/* Stops following at the first move that belongs to no solution. */
void solutions_play(struct solutions *solutions, const struct move *moves, const uint64_t *lines,
                    size_t count);

/* True if the text was several whole solutions. Then `referee` is that of the one to report. */
bool solutions_finish(struct solutions *solutions, struct referee *referee);
