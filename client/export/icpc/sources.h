#pragma once

#include "export/package.h"

/*
 * Our own C, as a package carries it. DOMjudge drops a program's subfolders and Kattis passes no
 * flags, so base/text.h becomes base-text.h, and each .c file defines the macros that it needs.
 */

void sources_add_checker(struct package *package, const char *folder);

/* All of the model solution but its table of tests. */
void sources_add_model(struct package *package, const char *folder);
