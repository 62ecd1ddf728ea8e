#pragma once

#include "notation/layout.h"
#include "notation/page.h"
#include "notation/vocabulary.h"

/* The layout under which a page shows the most sound boards. The rules play no part. */
struct gallery {
    struct layout layout;
    uint64_t boards;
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
