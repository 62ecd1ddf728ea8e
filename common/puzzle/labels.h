#pragma once

#include "base/error.h"
#include "puzzle/board.h"

enum { LABEL_SIZE = 48 };

/* What the pegs are called in text. */
struct labels {
    char names[MAX_PEGS][LABEL_SIZE];
};

/* Reads a list such as "X,Y,Z" with a different name for each peg. NULL gives A, B, C. */
bool labels_parse(struct labels *labels, const char *list, int pegs, struct error *error);

/* A peg's name. With NULL for `labels`, or past the named pegs, that is its letter. */
const char *labels_name(const struct labels *labels, int peg);
