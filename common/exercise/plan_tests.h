#pragma once

#include "exercise/plan.h"

/*
 * The part of plan_init() that makes a puzzle for each size and step. The plan's `settings`,
 * `steps` and `lenient` must be set. Fails with ERROR_USAGE.
 */
bool plan_tests_read(struct plan *plan, struct error *error);
