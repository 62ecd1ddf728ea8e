#pragma once

#include <jansson.h>

#include "base/error.h"

/*
 * The runner gives a result for each group of tests. An outcome is what a person is shown: one
 * verdict, with the message and diagnosis of the first group that fails, and all the tests.
 */

/* A new reference. Hidden groups leave no trace in it unless `show_hidden`. */
json_t *outcome_of(const json_t *result, bool show_hidden);

/* A result in which every group of a job's request is a judge's error. */
json_t *outcome_failed_result(const json_t *request, const char *message);
