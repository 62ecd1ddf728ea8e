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
    size_t traces;                  /* lines that look like moves, but tell of calls */
    bool open;                      /* other text may stand around each move */
    bool has_state;                 /* the disks on each peg follow each move */
    const struct reader_rule *rule; /* of the segmenter that found it */
    struct record *lists;           /* what the shapes borrow */
};

/* While `paused`, more text is expected, so a line that may be a banner is left alone. */
void segmentation_init(struct segmentation *segmentation, const struct records *records,
                       bool paused);
void segmentation_deinit(struct segmentation *segmentation);

/* How strongly it speaks for a reading. */
size_t segmentation_weight(const struct segmentation *segmentation);
