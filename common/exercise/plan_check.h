#pragma once

#include "exercise/plan.h"

/* The parts of plan_init() that only refuse. Each fails with ERROR_USAGE. */

/* Every name is known, and every value is a short text. */
bool plan_check_settings(const json_t *settings, struct error *error);

/* The signature tells a function all that it needs for these tests. */
bool plan_check_signature(const struct plan *plan, struct error *error);

/* No two settings rule each other out. */
bool plan_check_contradictions(const struct plan *plan, struct error *error);

/* The templates of `input` and `args` can be filled, and tell a program the step. */
bool plan_check_input(const struct plan *plan, struct error *error);
