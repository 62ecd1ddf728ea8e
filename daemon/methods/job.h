#pragma once

#include "methods/call.h"

/* For a handler to return while a job is not done: parks the call, unless no job can end. */
enum outcome job_await(struct call *call);

/* Whether the caller may have what the parameter `no_sandbox` asks. */
bool job_check_sandbox_choice(struct call *call);
