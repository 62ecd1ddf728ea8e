#pragma once

#include "notation/boards/layout.h"
#include "notation/scan/naming.h"
#include "notation/scan/sample.h"

/* The layout under which a sample shows the most sound boards. The rules play no part. */
struct detection {
    struct layout layout;
    uint64_t boards;
    int disks;
    uint64_t steps;  /* boards that differ from the last in one disk */
    uint64_t jumps;  /* or in more */
    uint64_t flaws;  /* boards that are broken */
    bool has_stack;  /* some board has one disk on another */
    uint64_t towers; /* boards with several disks, all on one peg */
    long score;
};

struct detect_search {
    const struct sample *sample;
    const struct puzzle *puzzle;
    const struct board *start;
    const struct naming *namings;
    int naming_count;
    bool stacks, grids; /* which to look for */
    bool beside_moves;  /* the boards may be wrong, so flaws do not rule a layout out */
};

void detect_boards(struct detection *detection, const struct detect_search *search);

/* Is it past doubt that these are boards, and not numbers that happen to look like some? */
bool detect_is_convincing(const struct detection *detection);

/* The same for boards beside moves, which count even if they are few or make no progress. */
bool detect_is_convincing_beside_moves(const struct detection *detection);

/* Does the text have an arrow, or a word such as "to"? Then it is more than a board. */
bool detect_has_direction(const struct layout *layout, struct span text);

/* Takes the lines that show nothing but boards out of a sample's list of lines. */
void detect_remove_boards(const struct detection *detection, const struct board *start,
                          struct sample *sample);
