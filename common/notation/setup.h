/* What a caller tells the reader. */
#pragma once

#include "notation/notation.h"
#include "puzzle/referee.h"
#include "puzzle/search_list.h"
#include "text/decoder.h"

/* What the user said about the text. NULL means that it is to be inferred. */
struct reader_options {
    const char *notation;
    const char *labels;
    const char *encoding;
    bool strict;
    bool last;         /* judge only the last block of moves */
    const char *total; /* "first" or "last": where the number of moves must be printed */
    bool exact;        /* the text must be the notation and nothing else */
};

/*
 * Hears the moves in the order read, in batches, with the line (from 1) that each began on. The
 * first illegal move and those after it are heard too, if reading goes on.
 */
struct move_listener {
    void (*hear)(void *context, const struct move *moves, const uint64_t *lines, size_t count);
    void *context;
};

/* One way to read a text: its encoding, wordings, names and boards. It never changes. */
struct reading;

enum {
    READING_WINDOW = 64 * 1024, /* a reading is chosen from this many bytes at the start */
    TRANSCRIPT_KEPT_LINES = 40, /* this many lines can be quoted afterwards */
};

struct transcript_setup {
    /* Where the moves begin: a fresh referee, or one part-way through a session. Copied. */
    const struct referee *referee;
    bool infer_disks;             /* take the size from the text; the referee's own is ignored */
    struct search_list *searches; /* optional: where the search for that size is kept */
    struct reader_options options;
    /* Optional and borrowed. With it nothing is inferred, but what the options demand holds. */
    const struct reading *reading;
    struct move_listener listener; /* optional */
    uint64_t moves_after_fault;    /* how many more the listener wants after an illegal one */
    uint64_t moves_heard_at_most;  /* how many it wants in all, or 0 for every one */
    bool without_block_match;      /* for tests: read every line. The report is the same */
};

enum total_place { TOTAL_NOT_ASKED, TOTAL_FIRST, TOTAL_LAST };

/* The reader's options, checked. */
struct reader_settings {
    bool has_notation;
    struct notation notation;
    bool has_labels;
    struct labels labels;
    char encoding[ENCODING_SIZE]; /* "" to detect it */
    bool strict;
    bool last;
    enum total_place total;
    bool exact;
};

/* Fails with ERROR_USAGE. */
bool setup_check_options(struct reader_settings *settings, const struct reader_options *options,
                         int pegs, struct error *error);
