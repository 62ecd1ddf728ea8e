#pragma once

#include "notation/names.h"
#include "notation/notation.h"
#include "notation/page.h"

/* The moves that a page seems to hold, supposing that it calls the pegs by certain names. */
struct survey {
    size_t moves;
    size_t weight; /* for comparing suppositions; 0 if there are no moves */
    bool directed, varied, frozen;
    bool unmistakable; /* no caption of a board is worded so */
    bool counter_called_disk;
    struct notation notation;
};

/* While `paused`, more text is expected, so a line that may be a banner is left alone. */
void survey_page(struct survey *survey, const struct page *page, const struct names *names,
                 bool paused);
