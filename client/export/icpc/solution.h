#pragma once

#include <stdio.h>

#include "checker/settings.h"
#include "puzzle/puzzle.h"

/* Prints an optimal solution in the settings' notation and labels. */
bool solution_print(const struct puzzle *puzzle, const struct settings *settings, FILE *out,
                    struct error *error);
