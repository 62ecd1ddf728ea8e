#pragma once

#include "export/package.h"

/*
 * Adds the checker, the input validator and the sample submissions, for what test_data_add() gave.
 */
void programs_add(struct package *package, const json_t *cases);
