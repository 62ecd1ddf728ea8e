#pragma once

#include "assignment/assignment.h"

/* An assignment as a teacher writes it. Failures are ERROR_USAGE, "FILE:LINE: why". */
struct assignment_file {
    const char *name; /* for messages */
    const char *bytes;
    size_t length;
    const json_t *languages; /* an object whose keys are those that exist; NULL to accept any */
};

/* Deinit the assignment either way. */
bool assignment_file_read(struct assignment *assignment, const struct assignment_file *file,
                          struct error *error);

typedef bool assignment_file_visitor(void *context, const char *key, const char *path,
                                     struct error *error);

/* Visits the paths that `with`, `helper` and `expect-from` name, and checks no other key. */
bool assignment_file_each_with(const struct assignment_file *file, assignment_file_visitor *visit,
                               void *context, struct error *error);
