#pragma once

#include "choice.h"

/*
 * Makes the files build and run here as they did on the student's machine, marks the sources, and
 * adds our aids. Lines keep their numbers, so that a compiler's messages stay true.
 */
void adapt_files(const struct choice *choice, struct bundle *bundle);
