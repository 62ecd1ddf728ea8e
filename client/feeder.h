#pragma once

#include "notation/transcript.h"

/* Pours a file or a pipe into a transcript, showing progress on a terminal. */
struct feeder {
    const char *path; /* NULL or "-" for stdin */
    struct transcript *transcript;

    /* If set, this is called when the writer has fallen silent, after the transcript's flush. */
    void (*on_pause)(void *context);
    void *context;
    const bool *abandoned; /* if set, reading stops once it is true */
};

bool feeder_run(const struct feeder *feeder, struct error *error);
