#pragma once

#include "judge/test_set.h"

/* Gives the smallest failing test the diagnosis that all the tests bear out, if there is one. */
void move_mistake_diagnose(struct test_set *set, const struct test_context *context);
