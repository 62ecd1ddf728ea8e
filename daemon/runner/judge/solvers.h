#pragma once

#include "judge/small_run.h"

/* A function, built so that it can be called. */
struct solver {
    struct program_request request;
    struct build build;
    bool is_built;
    struct parameter_roles roles; /* as solvers_choose() last found them */
    struct small_run small_run;
};

enum { MAX_SOLVERS = 8 };

/* A submission's functions. Each is listed and built only once, and only when it is needed. */
struct solvers {
    const struct program_request *request;
    bool confined;

    bool has_outline;
    bool outline_failed;
    struct outline outline;
    struct solver *tried[MAX_SOLVERS];
    size_t tried_count;
};

/* The solvers of one plan, or why there is none. */
struct solver_choice {
    struct solver *solvers[MAX_SOLVERS];
    size_t count;
    const struct function *uncalled; /* one more that looks like a solver, or NULL */
    struct refusal refusal;
    const struct build *failed; /* whose failure the refusal is, or NULL */
};

void solvers_deinit(struct solvers *solvers);

/* NULL if the functions cannot be listed. */
const struct outline *solvers_outline(struct solvers *solvers);

/* The function that the plan's signature names; without one, every solver. False if none. */
bool solvers_choose(struct solvers *solvers, const struct plan *plan, struct solver_choice *choice);
