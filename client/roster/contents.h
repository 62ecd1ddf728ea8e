#pragma once

#include "bundle.h"
#include "roster/source.h"

/* Turns the items of one submission into a bundle, with the archives among them unpacked. */

struct contents_file {
    struct source *source;
    struct source_item *item;
    const char *name; /* in the submission */
};

struct contents {
    struct contents_file *files;
    size_t count;
    size_t capacity;
    bool wrapped;      /* a folder that holds everything is left out of the names */
    bool repeat_marks; /* Canvas may have added to the names */
};

void contents_add(struct contents *contents, struct contents_file file);
void contents_deinit(struct contents *contents);

bool contents_read(const struct contents *contents, struct bundle *bundle, struct error *error);
