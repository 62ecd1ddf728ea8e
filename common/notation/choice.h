#pragma once

#include "notation/notation.h"
#include "notation/records.h"

/*
 * The shapes that are taken for a text's moves. A doubtful shape is taken, because a move too many
 * fails a solution, while a move overlooked could pass one.
 */
struct choice {
    struct shape shapes[NOTATION_WORDINGS]; /* the first is the main wording */
    int count;
    size_t moves;
    bool open; /* other text may stand around each move */
};

/* With fewer moves than this, repetition proves nothing. */
enum { CHOICE_FEW = 3 };

void choice_add(struct choice *choice, const struct shape *shape);

/* How strongly so many moves of one shape, or a whole choice, speak for a reading. */
size_t choice_weight_of(const struct shape *shape, size_t moves);
size_t choice_weight(const struct choice *choice);

/*
 * Three ways to cut a text, to be tried in this order. Each replaces a poorer choice with one that
 * borrows `list`, which needs room for a record for each token.
 */
void choice_by_line(struct choice *choice, const struct records *records, struct record *list,
                    bool paused);
void choice_by_period(struct choice *choice, const struct records *records, struct record *list);
void choice_by_link(struct choice *choice, const struct records *records, struct record *list);
