#pragma once

#include "program/selection.h"

/* Where our shims go, beside the submission's files. Hidden names never come from a student. */
#define SHIMS_DIRECTORY ".hanoi"

/*
 * Makes the files build and run here as they did on the student's machine, marks the sources, and
 * adds our shims. Lines keep their numbers, so that a compiler's messages stay true.
 */
void adapt_files(const struct selection *selection, struct source_set *sources);
