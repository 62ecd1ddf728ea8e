#pragma once

#include "export/package.h"

/* Adds the statement, in LaTeX for Kattis and as text for DOMjudge. Hidden groups are left out. */
void statement_add(struct package *package, const char *title);
