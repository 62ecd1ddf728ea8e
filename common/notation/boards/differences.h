#pragma once

#include "notation/boards/layout.h"

/* A function may be NULL. */
struct differences_sink {
    void (*move)(void *context, struct move move, uint64_t line);
    void (*flaw)(void *context, uint64_t line); /* a board that no position looks like */
    void *context;
    /* Each whole board, as it is shown. NULL for stacks that lose or repeat a disk. */
    void (*board)(void *context, const struct board *board, uint64_t line);
};

/* The board that is being put together. */
struct partial_board {
    struct board board;
    uint64_t disks;
    uint64_t line, last_line;
    unsigned heads, pegs; /* a bit for each that has had its stack */
    int stacks;
    int peg;      /* of the latest stack */
    bool growing; /* it is tall, and the next line may add to it */
    int last_disk[MAX_PEGS];
    bool flawed;
};

/* Turns a series of boards into the moves between them. */
struct differences {
    const struct layout *layout;
    struct differences_sink sink;
    struct board last; /* the start, until a board has been seen */
    uint64_t count;    /* of sound boards */
    int disks;
    bool rising, falling; /* the orders in which stacks have been listed */
    bool heading_due;     /* a row of peg numbers may come next */
    bool headed;
    int start_peg;     /* of the tower, or -1 */
    struct move reset; /* took a whole tower back to the start: a new solution, if moves follow */
    uint64_t reset_line;
    struct partial_board partial;
};

void differences_init(struct differences *differences, const struct layout *layout,
                      const struct board *start, struct differences_sink sink);

/* Returns whether the line is part of a board. */
bool differences_read(struct differences *differences, struct span line);
void differences_finish(struct differences *differences);
