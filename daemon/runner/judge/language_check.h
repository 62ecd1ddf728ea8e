#pragma once

#include "exercise/plan.h"
#include "languages/recipe.h"
#include "program/refusal.h"

/* A language's sample is right, so when it fails, the fault is in this machine or in the limits. */
struct language_check {
    const struct recipe_set *recipes;
    const struct recipe *recipe; /* which must have a sample */
    bool confined;
    const struct plan *limits; /* whose time and memory it gets; NULL for the defaults */
};

/* Builds and judges it in a sandbox of its own. False, with what went wrong, unless it passes. */
bool language_check_run(const struct language_check *check, struct refusal *failure);
