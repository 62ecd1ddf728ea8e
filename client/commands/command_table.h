#pragma once

#include "cli/command.h"

/* Every command, and then NULL. */
extern const struct command *const command_table[];
