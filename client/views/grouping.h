#pragma once

#include "roster/roster.h"

/* Reads every submission and prints whose it is and what it holds. Returns the exit code. */
int grouping_print(struct roster *roster, bool json);
