#pragma once

#include <stdio.h>

#include "base/option.h"

/* Prints an option's lines of a --help text, in 80 columns. */
void option_help_print(const struct option_spec *option, FILE *out);
