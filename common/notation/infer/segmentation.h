#pragma once

#include "notation/infer/records.h"
#include "notation/notation.h"

/*
 * The shapes that are taken for a text's moves. A doubtful shape is taken, because a move too many
 * fails a solution, while a move overlooked could pass one.
 */
struct segmentation {
    struct shape shapes[NOTATION_WORDINGS]; /* the first is the main wording */
    int count;
    size_t moves;
    bool open; /* other text may stand around each move */
};

/* With fewer moves than this, repetition proves nothing. */
enum { SEGMENTATION_FEW = 3 };

void segmentation_add(struct segmentation *segmentation, const struct shape *shape);

/* How strongly so many moves of one shape, or a whole segmentation, speak for a reading. */
size_t segmentation_weight_of(const struct shape *shape, size_t moves);
size_t segmentation_weight(const struct segmentation *segmentation);

/*
 * Three ways to cut a text, to be tried in this order. Each replaces a poorer segmentation with one
 * that borrows `list`, which needs room for a record for each token.
 */
void segmentation_by_line(struct segmentation *segmentation, const struct records *records,
                          struct record *list, bool paused);
void segmentation_by_period(struct segmentation *segmentation, const struct records *records,
                            struct record *list);
void segmentation_by_link(struct segmentation *segmentation, const struct records *records,
                          struct record *list);
