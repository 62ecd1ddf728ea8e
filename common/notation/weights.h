/* The numbers that steer the choice of a reading. Limits on work and memory are in their files. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* With fewer moves or rows than this, repetition proves nothing. */
enum { FEW_MOVES = 3 };

/* A shape's weight is its number of moves, times each of these that it earns. */
enum {
    WEIGHT_DIRECTED = 16,    /* an arrow or a word joins its pegs */
    WEIGHT_STATE = 16,       /* or else the disks on each peg follow it */
    WEIGHT_CHANGING = 3,     /* its pegs or its disk change */
    WEIGHT_NOT_SUMMARY = 20, /* it is no banner or call trace */
};

/* The score of two columns of names for being the pegs. Each name earns one of the first three. */
enum {
    SCORE_NAME_VARIES = 40,
    SCORE_NAME_CAPITAL = 12,
    SCORE_NAME_PLAIN = 10,
    SCORE_NAMES_DIFFER = 8,
    SCORE_NAMES_DIRECTED = 6,
};

/* The same for two columns of numbers. */
enum {
    SCORE_NUMBERS = 200,
    SCORE_NUMBERS_EVERY_ROW = 100, /* once if all rows could be pegs, and once if all differ */
    SCORE_NUMBERS_DIRECTED = 15,
    SCORE_NUMBERS_LEAVE_DISK = 2, /* the third number of a triple acts like a disk */
    PENALTY_NUMBER_CONSTANT = 40,
    PENALTY_NUMBER_CALLED_DISK = 60,
};

/* Added to either, if keys or a header call them the source and the target. */
enum { SCORE_PEGS_LABELLED = 200 };

/* The score of a column for being the disk, where several could be. */
enum { SCORE_DISK_VARIES = 4, SCORE_DISK_STATED = 5, SCORE_DISK_WORD_BEFORE = 2 };

/* The score of a layout of boards, for each disk. */
enum { SCORE_BOARD = 2, SCORE_BOARD_STEP = 2, PENALTY_BOARD_JUMP = 1, PENALTY_BOARD_FLAW = 1 };

/* Of only two boards, each that shows a whole tower earns this too. */
enum { SCORE_BOARD_TOWER = 1 };

/* So many disks and jumps, and no flaw, are boards that a solver prints only now and then. */
enum { SPARSE_BOARD_DISKS = 3, SPARSE_BOARD_JUMPS = 2 };

enum {
    LONG_LINK = 12,         /* so many glyphs between two pegs may be prose */
    SHORT_LINK = 8,         /* and so few are hardly more than "to" */
    PAIR_NUMBERS = 2,       /* in a line with no words that repeats unchanged */
    LONE_NUMBERS = 4,       /* in one that stands alone */
    CLOSE_COLUMNS = 6,      /* at most so far apart, the columns of a drawing fit its disks */
    ECHO_SLACK = 2,         /* by so many a text may miss saying each move twice */
    MANY_LINES = 256,       /* enough to stop at a reading that explains nearly all of them */
    KNOWN_LINE_TIMES = 2,   /* a kind of line recurs if it comes so often */
    USUAL_WORDED_LINES = 2, /* a title and a footer */
};

struct share {
    size_t part, whole;
};

/* Of the rows of a shape. */
#define SHARE_MOST_ROWS ((struct share){3, 4})
#define SHARE_COUNTER_RISES ((struct share){9, 10})
#define SHARE_NUMBERS_ARE_PEGS ((struct share){2, 3})
#define SHARE_PEGS_DIFFER ((struct share){1, 2})
#define SHARE_PEGS_APART ((struct share){6, 7})
#define SHARE_SPARE_REPEATS ((struct share){1, 10}) /* at most */
#define SHARE_NUMBERS_ARE_DISKS ((struct share){1, 2})
#define SHARE_DISKS_TRAVEL ((struct share){2, 3}) /* more than */
#define SHARE_FIRST_DISK_RETURNS ((struct share){1, 4})
#define SHARE_LINKS_AGREE ((struct share){19, 20})

/* Disks count from 0 if the zeros are so many, beside the ones or among all disks. */
#define SHARE_ZEROS_OF_ONES ((struct share){1, 2})
#define SHARE_ZEROS_OF_DISKS ((struct share){1, 4})

/* What a rival must show, beside the weight or the moves of the best so far. */
#define SHARE_PERIOD_WINS ((struct share){3, 2})
#define SHARE_LINK_WINS ((struct share){4, 1})
#define SHARE_LINKS_MISSED ((struct share){1, 2})
#define SHARE_UNUSUAL_NAMES_WIN ((struct share){5, 4})

/*
 * Any two small numbers near each other make a link, so such links keep only this of their weight.
 */
#define SHARE_NUMBERED_LINK ((struct share){1, 12})

#define SHARE_LINES_WITH_STATE ((struct share){2, 3})   /* more than */
#define SHARE_UNEXPLAINED_LINES ((struct share){1, 64}) /* of MANY_LINES or more, at most */
#define SHARE_STEPS_OF_BOARDS ((struct share){1, 4})    /* for boards to convince */
#define SHARE_MOVES_OF_STEPS ((struct share){1, 2})     /* for moves to outweigh boards */
#define SHARE_KNOWN_LINES_OF_MOVES ((struct share){2, 5})

static inline size_t share_of(size_t whole, struct share share)
{
    return whole * share.part / share.whole;
}

static inline bool share_is_reached(size_t part, size_t whole, struct share share)
{
    return part * share.whole >= whole * share.part;
}

static inline bool share_is_passed(size_t part, size_t whole, struct share share)
{
    return part * share.whole > whole * share.part;
}
