#pragma once

#include <jansson.h>

#include "job.h"

/*
 * Searches for a fix to a job that has been judged before. `failures` has, for each group, null or
 * the {diagnosis} of one that wants a fix. Returns a new {groups}, with what each group's result
 * gains. It has no groups if no fix was found.
 */
json_t *fix_json_search(const struct job *job, const json_t *failures);
