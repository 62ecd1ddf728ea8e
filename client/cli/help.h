#pragma once

#include <stdio.h>

#include "cli/command.h"

/* One command's help, or with NULL the list of commands. */
void help_print(const struct command *command, FILE *out);
