#pragma once

#include "puzzle/referee.h"
#include "puzzle/search_list.h"

/*
 * Referees moves whose number of disks nobody gave. They are played on the tallest tower, and
 * the size is the largest disk that they touch.
 */
struct infer_size;

/* The puzzle's start and goal must be towers; its size is ignored. `searches` may be NULL. */
struct infer_size *infer_size_new(const struct puzzle *puzzle, struct search_list *searches);
void infer_size_free(struct infer_size *inference);

/* As referee_play(). */
size_t infer_size_play(struct infer_size *inference, const struct move *moves, size_t count);

/* The referee of the tallest tower, on which the moves have been played. */
const struct referee *infer_size_tallest(const struct infer_size *inference);

/*
 * Settles the size, which is no less than `at_least`, and gives the referee that would have
 * followed the same moves at that size. Call it once; the referee borrows from the inference.
 */
void infer_size_finish(struct infer_size *inference, int at_least, struct referee *referee);
