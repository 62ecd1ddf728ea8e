#pragma once

#include "notation/layout.h"
#include "notation/noise.h"
#include "notation/transcript.h"
#include "text/decoder.h"

/* The reader's options, checked. */
struct wishes {
    bool has_notation;
    struct notation notation;
    bool has_labels;
    struct labels labels;
    char encoding[ENCODING_SIZE]; /* "" to detect it */
    bool strict;
};

bool reading_check_options(struct wishes *wishes, const struct reader_options *options, int pegs,
                           struct error *error);

struct reading {
    bool found; /* otherwise the whole text is noise */
    char encoding[ENCODING_SIZE];
    struct notation notation;
    struct grammar grammar;
    struct scenery scenery;
    struct layout layout; /* if the notation is boards */
    bool counter_called_disk;
};

/* How much of the text has come. */
enum extent { EXTENT_PART, EXTENT_PAUSED, EXTENT_WHOLE };

struct sample {
    const char *bytes;
    size_t length;
    enum extent extent;
    const struct puzzle *puzzle;
    const struct board *start; /* where the moves begin */
};

/* Never NULL. Release with reading_free(). */
struct reading *reading_infer(const struct wishes *wishes, const struct sample *sample);
