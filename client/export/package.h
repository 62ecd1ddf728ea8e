#pragma once

#include "assignment/assignment.h"
#include "rpc/rpc.h"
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
    json_t *expected; /* what the programs of `expect-from` print, or NULL */
};

/* Reads the assignment, and refuses a folder that holds anything. Deinit either way. */
bool package_init(struct package *package, const char *path, const char *folder,
                  struct error *error);
void package_deinit(struct package *package);

/* Has the daemon run the programs of `expect-from`, if there are any. Fails if one of them does. */
bool package_fetch_expected(struct package *package, struct rpc *rpc, bool no_sandbox);

/* What a group's program of `expect-from` printed for one test, as a string. */
json_t *package_expected(const struct package *package, const struct assignment_group *group,
                         int test);

void package_add(struct package *package, const char *path, const char *bytes, size_t length,
                 bool executable);

/* Takes over the text. One that starts with #! is executable. */
void package_add_text(struct package *package, const char *path, struct buffer *text);

/* Copies one of the files that meson.build lists as assets. */
void package_add_asset(struct package *package, const char *path, const char *asset);

void package_warn(struct package *package, const char *format, ...) PRINTF_LIKE(2);

/* Warns of deadlines and attempts, which every host keeps for itself. */
void package_warn_of_deadlines(struct package *package, const char *host);

bool package_write(const struct package *package, struct error *error);

/* A new array of the files' paths. */
json_t *package_list(const struct package *package);
