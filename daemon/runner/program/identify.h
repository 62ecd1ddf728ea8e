#pragma once

#include "program/program.h"
#include "program/source.h"

/* Gives each source file its recipe, plain text, and the extension that its compiler expects. */
void identify_files(struct source_set *sources, json_t *recipes);

/* Says what a submission holds in place of a program. Returns false. */
bool identify_refuse(const struct source_set *sources, json_t *recipes,
                     struct program_fault *fault);
