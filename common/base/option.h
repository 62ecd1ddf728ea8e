#pragma once

#include <stddef.h>
#include <stdint.h>

/* What an option's value is, and so the type of the field that it goes in. */
enum option_kind {
    OPTION_TEXT,      /* const char * */
    OPTION_POSITION,  /* const char *, a letter for each disk */
    OPTION_INTEGER,   /* int, from `least` to `most` */
    OPTION_SEED,      /* uint64_t, from `least` to `most` */
    OPTION_FLAG,      /* bool */
    OPTION_SECONDS,   /* uint64_t, in milliseconds */
    OPTION_MEBIBYTES, /* uint64_t, in bytes */
};

/* A row of a table of options. A table ends with an empty row. */
struct option_spec {
    const char *name;
    char letter;
    const char *value; /* what the help calls it; NULL for a flag */
    const char *help;

    /* Only in a table that fills a struct. A command reads its own options by name. */
    enum option_kind kind;
    size_t offset;
    uint64_t least, most;
    const char *noun; /* what a sentence calls it */
};
