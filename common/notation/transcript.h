#pragma once

#include "puzzle/referee.h"

/* Judges a solver's output as it streams by, in constant memory. */
struct transcript;

/* What the user said about the text. NULL means that it is to be inferred. */
struct reader_options {
    const char *notation;
    const char *labels;
    const char *encoding;
    bool strict;
};

/*
 * Hears the moves in the order read, in batches, with the line (from 1) that each began on. The
 * first illegal move and those after it are heard too, if reading goes on.
 */
struct move_listener {
    void (*hear)(void *context, const struct move *moves, const uint64_t *lines, size_t count);
    void *context;
};

struct transcript_setup {
    /* Where the moves begin: a fresh referee, or one part-way through a session. Copied. */
    const struct referee *referee;
    bool infer_disks; /* take the size from the text; the referee's own is ignored */
    struct reader_options options;
    struct move_listener listener; /* optional */
    uint64_t moves_after_fault;    /* how many more the listener wants after an illegal one */
};

/* NULL, with ERROR_USAGE, if the options are wrong. The option strings need not outlive the call.
 */
struct transcript *transcript_new(const struct transcript_setup *setup, struct error *error);
void transcript_free(struct transcript *transcript);

/* Returns false once no further text can matter. */
bool transcript_feed(struct transcript *transcript, const char *bytes, size_t length);

/* Ends the text. Call it once. */
void transcript_finish(struct transcript *transcript, struct report *report);
