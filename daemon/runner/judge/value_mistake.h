#pragma once

#include "judge/test_set.h"

/* Gives a set's first failure a diagnosis, if its values show how they went wrong. */
void value_mistake_diagnose(struct test_set *set, const struct test_context *context);
