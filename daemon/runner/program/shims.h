#pragma once

#include "system/embedded.h"

/* Where our own files go, beside the submission's. Hidden names never come from a student. */
#define SHIMS_DIRECTORY ".hanoi"

/* Everything under shims/. */
extern const struct embedded_file shims_files[];

/* console.o, which the build makes from shims/console.c. */
extern const struct embedded_file shims_objects[];
