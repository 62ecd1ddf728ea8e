#pragma once

#include "notation/transcript.h"

/* Reads a file or a pipe into a transcript, showing progress on a terminal. */
struct transcript_input {
    const char *path; /* NULL or "-" for stdin */
    struct transcript *transcript;

    /* If set, this is called when the writer pauses, after the transcript's flush. */
    void (*on_pause)(void *context);
    void *context;
    const bool *abandoned; /* if set, reading stops once it is true */
};

bool transcript_input_run(const struct transcript_input *input, struct error *error);
