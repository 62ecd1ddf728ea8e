#pragma once

#include "cli/invocation.h"

/* `check` for several files, or for the rows of JSON Lines. Returns as a command does. */
int check_many_run(struct invocation *invocation);
