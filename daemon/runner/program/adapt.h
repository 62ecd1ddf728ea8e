#pragma once

#include "program/selection.h"

/*
 * Shims are the files that we add to a program, which recipes call its `aids`. They go into this
 * folder, beside the submission's files. A hidden name never comes from a student.
 */
#define SHIMS_DIRECTORY ".hanoi"

/*
 * Makes the files build and run here as they did on the student's machine, marks the sources, and
 * adds our shims. Lines keep their numbers, so that a compiler's messages stay true.
 */
void adapt_files(const struct selection *selection, struct source_set *sources);
