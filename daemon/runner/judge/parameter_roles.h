#pragma once

#include "judge/call.h"

/* What the text of a function says about how to call it. Nothing here runs it. */

enum { MAX_FORMS = 6 };

struct parameter_roles {
    struct call call;               /* without its form and place */
    bool is_open[MAX_ARGUMENTS];    /* a peg whose role is only a guess from its position */
    enum peg_form forms[MAX_FORMS]; /* that the pegs may have, the likeliest first */
    size_t form_count;
};

/* From the parameters' names, else from the student's own call. False if it is no solver's list. */
bool parameter_roles_guess(struct parameter_roles *roles, const struct outline *outline,
                           const struct function *function, const struct plan *plan);

/* From the plan's signature. False if that is not this function's. */
bool parameter_roles_match(struct parameter_roles *roles, const struct outline *outline,
                           const struct function *function, const struct plan *plan);

bool parameter_roles_are_open(const struct parameter_roles *roles);

/* Gives two arguments these roles, and makes the other pegs spares, unless a name says otherwise.
 */
void parameter_roles_settle(struct parameter_roles *roles, size_t source, size_t target);

/* Whether a name such as `fromPeg` or `from_peg` has one of the words, which spaces separate. */
bool parameter_roles_name_has(const char *name, const char *words);
