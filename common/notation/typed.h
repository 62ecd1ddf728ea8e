#pragma once

#include "base/error.h"
#include "puzzle/rules.h"

enum { TYPED_MOVE_SIZE = 16 };

/* Moves as a person types them: "AC", "A C", "a->c", "1 3", "2:AC", "1+2:AC". */
struct typed {
    const char *at;
    const char *end;
};

enum typed_result { TYPED_MOVE, TYPED_END, TYPED_MALFORMED };

/* Reads the next move. TYPED_MALFORMED sets `error` to ERROR_USAGE, quoting the text. */
enum typed_result typed_next(struct typed *typed, struct move *move, struct error *error);

/* Writes a move, with its claims, so that it is refused or accepted as the original would be. */
char *typed_format(struct move move, char text[TYPED_MOVE_SIZE]);

/*
 * Writes legal moves as "AC AB", without claims. `text` has room for 3 bytes each, and at least 1.
 */
char *typed_format_all(const struct move *moves, size_t count, char *text);
