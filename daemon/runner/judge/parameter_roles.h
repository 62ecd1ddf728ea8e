#pragma once

#include "judge/peg_forms.h"

/* What the text of a function says about how to call it. Nothing here runs it. */

struct parameter_roles {
    struct call call;            /* without its form and place */
    bool is_open[MAX_ARGUMENTS]; /* a peg whose role is only a guess from its position */
    struct peg_forms forms;
};

/* From the parameters' names, else from the student's own call. False if it is no solver's list. */
bool parameter_roles_guess(struct parameter_roles *roles, const struct outline *outline,
                           const struct function *function, const struct plan *plan);

/* From the plan's signature. False if that is not this function's. */
bool parameter_roles_match(struct parameter_roles *roles, const struct outline *outline,
                           const struct function *function, const struct plan *plan);

bool parameter_roles_are_open(const struct parameter_roles *roles);

/* Gives two arguments these roles and makes the other pegs spares, unless a name disagrees. */
void parameter_roles_settle(struct parameter_roles *roles, size_t source, size_t target);
