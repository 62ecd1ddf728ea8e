#pragma once

#include "series.h"

/* Gives the smallest failing test the diagnosis that all the tests bear out, if there is one. */
void suspicion_diagnose(struct series *series, const struct program *program);
