#pragma once

#include "judge/group.h"

/*
 * Judges a group of the kind "moves". Its tests are all read in one notation, which is learnt from
 * them, and a program that ignores its input is judged at its own size.
 */
void moves_judge(struct group_result *result, struct test_context *context);
