#pragma once

#include "export/package.h"

/* A problem package in the "legacy" version of the format, which DOMjudge and Kattis both read. */
bool icpc_fill(struct package *package, struct error *error);
