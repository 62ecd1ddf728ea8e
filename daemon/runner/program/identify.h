#pragma once

#include "program/refusal.h"
#include "program/source.h"

/* Gives each source file its recipe, plain text, and the extension that its compiler expects. */
void identify_files(struct source_set *sources, const struct recipe_set *recipes);

/* Says what a submission holds in place of a program. Returns false. */
bool identify_refuse(const struct source_set *sources, const struct recipe_set *recipes,
                     struct refusal *refusal);
