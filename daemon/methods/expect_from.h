#pragma once

#include "methods/call.h"

/*
 * Before any change: makes sure that the teacher's programs in an upload have answered each input
 * of a job's request. If they have not, a job of its own runs them, and this fails with
 * CALL_PENDING until that ends. Any other error quotes the programs, so the caller must be staff or
 * have brought them. The method must take `no_sandbox`.
 */
bool expect_from_prepare(struct call *call, int64_t upload, const json_t *request);
