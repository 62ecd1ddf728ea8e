#pragma once

#include "puzzle/referee.h"

/*
 * Referees moves whose number of disks nobody gave. They are played on the tallest tower, and
 * the size is the largest disk that they touch.
 */
struct sizer;

/* The puzzle's start and goal must be towers; its size is ignored. */
struct sizer *sizer_new(const struct puzzle *puzzle);
void sizer_free(struct sizer *sizer);

/* As referee_play(). Do not call it again after an illegal move. */
size_t sizer_play(struct sizer *sizer, const struct move *moves, size_t count);

/*
 * Settles the size, which is no less than `at_least`, and gives the referee that would have
 * followed the same moves at that size. Call it once; the referee borrows from the sizer.
 */
void sizer_finish(struct sizer *sizer, int at_least, struct referee *referee);
