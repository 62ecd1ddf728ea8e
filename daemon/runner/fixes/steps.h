#pragma once

#include "fixes/finder.h"

/* Mistakes in the three steps of a recursive solver: call, move, call. */

void steps_place_move(struct finder *finder);
void steps_remove_extra_move(struct finder *finder);
void steps_add_move(struct finder *finder);
void steps_uncomment_call(struct finder *finder);
void steps_uncomment_move(struct finder *finder);
void steps_remove_return(struct finder *finder);
void steps_keep_results(struct finder *finder);
void steps_return_result(struct finder *finder);
