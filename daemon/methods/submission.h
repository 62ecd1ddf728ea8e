#pragma once

#include "methods/call.h"
#include "store/submission_rows.h"

/* Answers job.get for a stored submission. */
enum call_status submission_get(struct call *call, const struct submission *submission);
