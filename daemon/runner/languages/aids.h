#pragma once

#include "system/embedded.h"

/* Where our own files go, beside the submission's. Hidden names never come from a student. */
#define AIDS_DIRECTORY ".hanoi"

/* languages.ini, and everything under shims/. */
extern const struct embedded_file aids_files[];

/* console.o, which the build makes from shims/console.c. */
extern const struct embedded_file aids_objects[];
