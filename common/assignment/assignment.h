#pragma once

#include <jansson.h>

#include "base/error.h"

/*
 * An assignment, as it is read from its file and stored:
 *
 *   {name, title, due, late_penalty, late_period, attempts, count, languages, with,
 *    possible, groups}
 *
 * A group is {name, possible, hidden, personal, scoring, solved_share, settings, total, seconds},
 * where `settings` are a plan's, and the last two are that plan's tests and its longest run.
 */

struct assignment_file {
    const char *name; /* for messages */
    const char *bytes;
    size_t length;
    const json_t *languages; /* an object whose keys are those that exist; NULL to accept any */
};

/* A new reference; or NULL with ERROR_USAGE, "FILE:LINE: why". */
json_t *assignment_read(const struct assignment_file *file, struct error *error);

/* A new array of sentences about what is allowed, but probably not meant. */
json_t *assignment_warnings(const json_t *assignment, int64_t now);

/* Checks a group's settings, and sets its `total` and `seconds` from them. */
bool assignment_plan_group(json_t *group, struct error *error);

/* A new array of {disks, puzzle, input, optimum}. `optimum` is null where it takes a search. */
json_t *assignment_describe_tests(const json_t *group);

/* The sum of the groups' points. */
double assignment_possible(const json_t *groups, bool with_hidden);
