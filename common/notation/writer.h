#pragma once

#include "notation/notation.h"
#include "puzzle/count.h"
#include "puzzle/rules.h"

/* Moves to text. */
struct writer;

/* The notation must have a wording. Names in `labels`, if it has any, replace the notation's. */
struct writer *writer_new(const struct notation *notation, const struct labels *labels);
void writer_free(struct writer *writer);

/* Has it write the number of moves on a line as well. `where` is "first", "last" or NULL. */
void writer_set_total(struct writer *writer, const char *where);

/* These append to `out`. Each move must say its disk. */
void writer_begin(struct writer *writer, count_t total, struct buffer *out);
void writer_add(struct writer *writer, const struct move *moves, size_t count, struct buffer *out);
void writer_end(const struct writer *writer, struct buffer *out);

/* One move's wording alone, with no line end, as move number `step`. */
void writer_word(const struct writer *writer, struct move move, count_t step, struct buffer *out);

/* A peg's name alone, as a move in the notation spells it. */
void writer_peg(const struct notation *notation, int peg, struct buffer *out);
