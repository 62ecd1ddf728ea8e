#pragma once

#include "fixes/finder.h"

/* Mistakes in the pegs that a recursive solver passes on, prints, or is started with. */

void pegs_mend_first_call(struct finder *finder);
void pegs_mend_second_call(struct finder *finder);
void pegs_mend_both_calls(struct finder *finder);
void pegs_mend_middle_move(struct finder *finder);
void pegs_mend_base_move(struct finder *finder);
void pegs_mend_all_moves(struct finder *finder);
void pegs_mend_start(struct finder *finder);
void pegs_add_call(struct finder *finder);

/* The sum that gives the third peg: in a variable, or in the first or second call. */
void pegs_mend_spare(struct finder *finder);
void pegs_mend_first_spare(struct finder *finder);
void pegs_mend_second_spare(struct finder *finder);

/* For any function: a helper that prints its two pegs the wrong way round. */
void pegs_mend_helper(struct finder *finder);
