#pragma once

#include "judge/group.h"

/* Judges a group of the kind "value". The value is read at one place, learnt from all its tests. */
void values_judge(struct group_result *result, struct test_context *context);
