#pragma once

#include "base/buffer.h"
#include "submissions/file_set.h"

/* An assignment's file, and the teacher's files that it names. */
struct assignment_source {
    const char *path;
    struct buffer text;
    struct file_set with;
};

/* Only the daemon checks all of the text, since times are in its zone. Deinit either way. */
bool assignment_source_init(struct assignment_source *source, const char *path,
                            struct error *error);
void assignment_source_deinit(struct assignment_source *source);
