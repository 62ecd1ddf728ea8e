#pragma once

#include "judge/parameter_roles.h"

/*
 * The functions whose parameters could be a solver's, ranked by their names and their text. Nothing
 * here runs them. A function comes after those that call it, since a helper need not solve the
 * whole puzzle.
 */

struct shortlist_entry {
    struct parameter_roles roles;
    size_t index;         /* in the outline */
    int merit;            /* 0 if it is worth trying only when there is no other */
    bool is_plain_solver; /* by its text, so that a failure to show moves is a failure to solve */
    bool has_solver_name; /* such as solve, but not test_solve */
    bool has_value_name;  /* such as count_moves or kth_move */
    bool is_for_other_question; /* such as count_moves(n), where moves are asked for */
    bool recurses;

    /* Set by whoever tries it. */
    bool is_done;
    struct solver *silent; /* if it has a solver's name, and showed nothing at all */
};

struct shortlist {
    const struct outline *outline;
    bool is_for_value;
    bool *reaches; /* [user * count + used]: by one call or more */
    struct shortlist_entry *entries;
    size_t count;
};

void shortlist_init(struct shortlist *list, const struct outline *outline, const struct plan *plan);
void shortlist_deinit(struct shortlist *list);

/* The best that is not done, or NULL. */
struct shortlist_entry *shortlist_next(const struct shortlist *list);

/* By one call or more. */
bool shortlist_calls(const struct shortlist *list, const struct shortlist_entry *user,
                     const struct shortlist_entry *used);

/* Marks all that `user` calls as done. */
void shortlist_skip_helpers(const struct shortlist *list, const struct shortlist_entry *user);

/* A function that is probably a solver, but whose parameters we cannot make sense of; or NULL. */
const struct function *shortlist_find_left_out(const struct shortlist *list);
