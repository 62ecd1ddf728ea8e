#pragma once

#include "program/selection.h"

/*
 * Makes the files build and run here as they did on the student's machine, marks the sources, and
 * adds our shims. Lines keep their numbers, so that a compiler's messages stay true.
 */
void adapt_files(const struct selection *selection, struct source_set *sources);
