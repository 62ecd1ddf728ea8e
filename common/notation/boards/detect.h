#pragma once

#include "notation/boards/layout.h"
#include "notation/scan/naming.h"
#include "notation/scan/sample.h"

/* The layout under which a sample shows the most sound boards. The rules play no part. */
struct detection {
    struct layout layout;
    uint64_t boards;
    int disks;
    uint64_t steps; /* boards that differ from the last in one disk */
    uint64_t jumps; /* or in more */
    uint64_t flaws; /* boards that are broken */
    long score;
};

struct detect_search {
    const struct sample *sample;
    const struct puzzle *puzzle;
    const struct board *start;
    const struct naming *namings;
    int naming_count;
    bool stacks, grids; /* which to look for */
};

void detect_boards(struct detection *detection, const struct detect_search *search);

/* Is it past doubt that these are boards, and not numbers that happen to look like some? */
bool detect_is_convincing(const struct detection *detection);

/* Takes the lines that show nothing but boards out of a sample's list of lines. */
void detect_remove_boards(const struct detection *detection, const struct board *start,
                          struct sample *sample);
