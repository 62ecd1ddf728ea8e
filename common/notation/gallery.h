#pragma once

#include "notation/layout.h"
#include "notation/page.h"
#include "notation/vocabulary.h"

/* The layout under which a page shows the most sound boards. The rules play no part. */
struct gallery {
    struct layout layout;
    uint64_t boards;
    int disks;
    uint64_t steps; /* boards that differ from the last in one disk */
    uint64_t jumps; /* or in more */
    uint64_t flaws; /* boards that are broken */
    long merit;
};

struct gallery_search {
    const struct page *page;
    const struct puzzle *puzzle;
    const struct board *start;
    const struct vocabulary *vocabularies;
    int vocabulary_count;
    bool stacks, grids; /* which to look for */
};

void gallery_find(struct gallery *gallery, const struct gallery_search *search);

/* Is it past doubt that these are boards, and not numbers that happen to look like some? */
bool gallery_is_convincing(const struct gallery *gallery);

/* Takes the lines that show nothing but boards out of a page's list of lines. */
void gallery_remove(const struct gallery *gallery, const struct board *start, struct page *page);
