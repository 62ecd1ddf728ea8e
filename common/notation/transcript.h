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

/* One way to read a text: its encoding, wordings, names and boards. It never changes. */
struct reading;

/* A reading is chosen from this many bytes at the start of a text. */
enum { READING_WINDOW = 64 * 1024 };

/*
 * Learns the reading of a text from its start; `whole` says that there is no more. NULL if it
 * shows no moves, or if the options are wrong. It serves any puzzle with the same pegs.
 */
struct reading *reading_learn(const struct puzzle *puzzle, const struct reader_options *options,
                              const char *bytes, size_t length, bool whole);
void reading_free(struct reading *reading);

struct transcript_setup {
    /* Where the moves begin: a fresh referee, or one part-way through a session. Copied. */
    const struct referee *referee;
    bool infer_disks; /* take the size from the text; the referee's own is ignored */
    struct reader_options options;
    const struct reading
        *reading; /* optional, borrowed: nothing is inferred; `strict` still holds */
    struct move_listener listener; /* optional */
    uint64_t moves_after_fault;    /* how many more the listener wants after an illegal one */
    uint64_t moves_heard_at_most;  /* how many it wants in all, or 0 for every one */
    bool without_block_match;      /* for tests: read every line. The report is the same */
};

/* NULL, with ERROR_USAGE, if the options are wrong. The option strings need not outlive the call.
 */
struct transcript *transcript_new(const struct transcript_setup *setup, struct error *error);
void transcript_free(struct transcript *transcript);

/* Returns false once no further text can matter. */
bool transcript_feed(struct transcript *transcript, const char *bytes, size_t length);

/*
 * Says that the writer waits for an answer: the listener hears the moves of all complete lines.
 * A reading settled so early may still be refined, but never so as to change a move that was
 * heard; the text is ambiguous instead. Returns as transcript_feed() does.
 */
bool transcript_flush(struct transcript *transcript);

/* True if the pegs of the moves being heard are a guess. Valid from the listener's first call. */
bool transcript_is_guessing(const struct transcript *transcript);

/* Ends the text. Call it once. */
void transcript_finish(struct transcript *transcript, struct report *report);

enum { TRANSCRIPT_KEPT_LINES = 40 };

/* Copies one of the first lines (from 1), decoded and safe to print. False past the last. */
bool transcript_line(const struct transcript *transcript, uint64_t line, char *out, size_t size);
