#pragma once

#include "notation/boards/layout.h"
#include "notation/infer/known_lines.h"
#include "notation/infer/shape.h"
#include "notation/infer/titles.h"
#include "notation/setup.h"

struct reading {
    bool found;                   /* otherwise the whole text is ignored */
    char encoding[ENCODING_SIZE]; /* noted by whoever decoded the text */
    bool is_of_reply;             /* it was chosen from the answer in a reply, and not all of it */
    struct notation notation;
    struct grammar grammar;
    struct known_lines known_lines;
    struct titles titles;
    struct layout layout; /* if the notation is boards, or if it has some beside its moves */
    bool has_side_boards;
    const struct reader_rule *rule;        /* that found the moves */
    struct roles roles[NOTATION_WORDINGS]; /* by wording; the names have a rule of their own */
};

/* How much of the text has come. */
enum extent { EXTENT_PART, EXTENT_PAUSED, EXTENT_WHOLE };

struct reading_input {
    const char *text; /* UTF-8 */
    size_t length;
    enum extent extent;
    const struct puzzle *puzzle;
    const struct board *start; /* where the moves begin */
    bool infer_disks;          /* the puzzle's size means nothing */
};

/* Never NULL. Release with free(). */
struct reading *reading_infer(const struct reader_settings *settings,
                              const struct reading_input *input);

void reading_explain(const struct reading *reading, struct explanation *explanation);

/* Then a number that does not fit the disk cannot make a move illegal. */
bool reading_guesses_disks(const struct reading *reading);
