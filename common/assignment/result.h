#pragma once

#include <jansson.h>

#include "base/error.h"

/*
 * The runner gives a result for each group of tests. An outcome is what a person is shown: one
 * verdict, with the message and diagnosis of the first group that fails, and all the tests.
 */

/*
 * A new reference. Hidden groups leave no trace in it unless `show_hidden`. If the groups are an
 * assignment's, it also has {score, possible, groups}.
 */
json_t *result_describe(const json_t *result, bool show_hidden);

/* What grades need, as {all, visible}: each is a few fields of an outcome. */
json_t *result_summarize(const json_t *result);

/* A result in which every group of a job's request is a judge's error. */
json_t *result_of_failure(const json_t *request, const char *message);
