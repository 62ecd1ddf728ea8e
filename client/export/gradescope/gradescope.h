#pragma once

#include "export/package.h"

/* An autograder, which carries hanoi's source and builds it in Gradescope's container. */
bool gradescope_fill(struct package *package, struct error *error);
