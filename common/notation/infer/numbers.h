/* What the numbers beside the pegs of a move mean: the disk, a counter, or something else. */
#pragma once

#include "notation/infer/move_table.h"

/* Gives a slot to a column of numbers. The table's source and target must be known. */
void numbers_explain(const struct move_table *table, struct column *column);

/* Of the columns that were each taken for the disk, keeps the likeliest. */
void numbers_choose_disk(struct move_table *table);

/* These two need no pegs. */
bool numbers_is_counter(const struct move_table *table, int place);
bool numbers_follows_disk_word(const struct move_table *table, int place);

/* Two or three values besides a counter, with nothing but symbols around them. */
bool numbers_are_bare(const struct move_table *table);
