#pragma once

#include <jansson.h>

#include "job.h"

/* A job as it passes between hanoid and the runner. */

/*
 * Reads {files, with, languages?, sandbox, groups: [{settings, hidden}]}, whose strings the job
 * borrows. A file is {name, data, executable?}. False if a group has no plan. Deinit either way.
 */
bool job_json_decode(struct job *job, const json_t *request, struct error *error);

/* Only an explicit `sandbox: false` turns the sandbox off. */
bool job_json_is_confined(const json_t *request);

/* The result, as a new {language, compiler_output, groups, sandbox_failed}. */
json_t *job_json_encode(const struct job *job);
