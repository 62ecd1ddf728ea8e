#pragma once

#include "assignment/assignment.h"
#include "submissions/assignment_source.h"

/* The error code for an assignment that a host cannot run. */
#define PACKAGE_UNSUPPORTED "unsupported"

/* An assignment on its way to a host. Files wait in memory, so a refusal leaves nothing behind. */
struct package {
    const char *folder;
    struct assignment_source source;
    struct assignment assignment;
    json_t *files; /* by path: {data, executable} */
    json_t *warnings;
};

/* Reads the assignment, and refuses a folder that holds anything. Deinit either way. */
bool package_init(struct package *package, const char *path, const char *folder,
                  struct error *error);
void package_deinit(struct package *package);

void package_add(struct package *package, const char *path, const char *bytes, size_t length,
                 bool executable);

/* Takes over the text. One that starts with #! is executable. */
void package_add_text(struct package *package, const char *path, struct buffer *text);

/* Copies one of the files that meson.build lists as assets. */
void package_add_asset(struct package *package, const char *path, const char *asset);

void package_warn(struct package *package, const char *format, ...) PRINTF_LIKE(2);

/* Warns of deadlines and attempts, which every host keeps for itself. */
void package_warn_of_terms(struct package *package, const char *host);

bool package_write(const struct package *package, struct error *error);

/* A new array of the files' paths. */
json_t *package_list(const struct package *package);
