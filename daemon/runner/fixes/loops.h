#pragma once

#include "fixes/finder.h"

/* Mistakes in a solver that is a loop through three pairs of pegs, chosen by a counter's `% 3`. */

void loops_add_parity(struct finder *finder);
void loops_add_count(struct finder *finder);
