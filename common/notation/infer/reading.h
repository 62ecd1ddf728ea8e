#pragma once

#include "notation/boards/layout.h"
#include "notation/read/stray_text.h"
#include "notation/transcript.h"
#include "text/decoder.h"

/* The reader's options, checked. */
struct reader_settings {
    bool has_notation;
    struct notation notation;
    bool has_labels;
    struct labels labels;
    char encoding[ENCODING_SIZE]; /* "" to detect it */
    bool strict;
};

bool reading_check_options(struct reader_settings *settings, const struct reader_options *options,
                           int pegs, struct error *error);

struct reading {
    bool found; /* otherwise the whole text is ignored */
    char encoding[ENCODING_SIZE];
    struct notation notation;
    struct grammar grammar;
    struct known_lines known_lines;
    struct layout layout; /* if the notation is boards */
    bool counter_called_disk;
};

/* How much of the text has come. */
enum extent { EXTENT_PART, EXTENT_PAUSED, EXTENT_WHOLE };

struct reading_input {
    const char *bytes;
    size_t length;
    enum extent extent;
    const struct puzzle *puzzle;
    const struct board *start; /* where the moves begin */
};

/* Never NULL. Release with reading_free(). */
struct reading *reading_infer(const struct reader_settings *settings,
                              const struct reading_input *input);
