#pragma once

#include "puzzle/rules.h"

enum { BATCH_CHECK_FEWEST = 256, BATCH_CHECK_MOST = 2048 };

/*
 * A quick way to play a long run of moves on three pegs: all of them, or none. It declines if one
 * is illegal or names its disk, and if there are too few moves to gain from it, or too many.
 */
bool batch_check_play(const struct puzzle *puzzle, struct board *board, const struct move *moves,
                      size_t count);
