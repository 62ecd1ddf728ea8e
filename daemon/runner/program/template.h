#pragma once

#include "program/program.h"
#include "program/selection.h"

/*
 * Fills in the recipe's `caller`, if it has one, for the request's function, and adds it to the
 * adapted sources. False if no rule of the recipe fits one of the parameters.
 */
bool template_add_caller(const struct selection *selection, struct source_set *sources,
                         const struct program_request *request, struct refusal *refusal);
