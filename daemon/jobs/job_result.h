#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "store/job_rows.h"

/* Makes what a runner printed ready for the store. */

/* A new reference; NULL unless it has an answer for each of the request's groups. */
json_t *job_result_read(const struct buffer *output, const json_t *request);

/* Takes `to_fix` and `expected` out of it. False if the result is not whole. Deinit either way. */
bool job_result_init(struct job_result *stored, json_t *result, struct error *error);
void job_result_deinit(struct job_result *stored);

/* Adds what a search found to a job's result. */
void job_result_add_fix(json_t *result, const json_t *found);
