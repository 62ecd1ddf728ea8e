#pragma once

#include "bundle.h"
#include "runner/program.h"

/* Gives each source file its recipe, plain text, and the extension that its compiler expects. */
void identify_files(struct bundle *bundle, json_t *recipes);

/* Says what a submission holds in place of a program. Returns false. */
bool identify_refuse(const struct bundle *bundle, json_t *recipes, struct program_fault *fault);
