#pragma once

#include "fixes/finder.h"

/* Mistakes in how a recursive solver comes to a stop. */

void base_case_add(struct finder *finder);
void base_case_move_up(struct finder *finder);
void base_case_mend_test(struct finder *finder);
void base_case_add_return(struct finder *finder);
void base_case_take_in_return(struct finder *finder);
void base_case_complete(struct finder *finder);

/* The size that the recursive calls are given, and the one that the first call is. */
void base_case_shrink_size(struct finder *finder);
void base_case_mend_start(struct finder *finder);
