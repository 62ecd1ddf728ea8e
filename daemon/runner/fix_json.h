#pragma once

#include <jansson.h>

#include "job.h"

/* The search for a fix as it passes from one runner, through hanoid, to another. */

/*
 * Marks the groups of a job's encoded result that want a fix. If there are any, the result gains
 * `to_fix`, which hanoid takes out and hands back with the same request.
 */
void fix_json_add_failure(json_t *result, const struct job *job);

/* Returns a new {groups}, with what each group's result gains. It has none if no fix is found. */
json_t *fix_json_search(const struct job *job, const json_t *to_fix);
