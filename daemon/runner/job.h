#pragma once

#include <jansson.h>
#include <stdbool.h>

/*
 * Judges {files, with, languages?, recipes?, sandbox, groups: [{settings, hidden}]}, and returns
 * {language, compiler_output, groups, sandbox_failed}. Every failure is a verdict in the result.
 */
json_t *job_judge(const json_t *request);

/* Only an explicit `sandbox: false` turns the sandbox off. */
static inline bool job_is_confined(const json_t *job)
{
    const json_t *sandbox = json_object_get(job, "sandbox");
    return !json_is_false(sandbox);
}
