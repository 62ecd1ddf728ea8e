#pragma once

#include "methods/call.h"

/* Answers job.get for a stored submission. */
enum call_status submission_get(struct call *call, const json_t *submission);
