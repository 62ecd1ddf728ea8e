#pragma once

#include "judge/call.h"

/*
 * What a function may want its pegs to be: text, numbers, lists or objects. Nothing here runs it.
 */

enum { MAX_FORMS = 6 };

/* The likeliest first. */
struct peg_forms {
    enum peg_form items[MAX_FORMS];
    size_t count;
};

/* The pegs of one call of the student's, or of the defaults where it gives none. */
struct own_call {
    const char *row;       /* such as "ABC"; NULL if there is no call to learn from */
    size_t source, target; /* arguments; MAX_ARGUMENTS if that peg is not among them */
    bool is_quoted;
};

/* Also sets the call's `is_used`. */
struct own_call peg_forms_find_own_call(const struct outline *outline, struct call *call);

/* Fills an empty list, with one form at least. */
void peg_forms_list(struct peg_forms *forms, const struct call *call, const struct outline *outline,
                    const struct plan *plan, const struct own_call *own);
