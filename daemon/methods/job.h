#pragma once

#include "methods/call.h"

/* Whether the caller may have what the parameter `no_sandbox` asks. */
bool job_check_sandbox_choice(struct call *call);
