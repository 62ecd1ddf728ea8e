/* What one line of a reply is, by its shape alone. No notation is known yet. */
#pragma once

#include "notation/scan/names.h"

enum reply_line_kind {
    REPLY_LINE_PROSE,
    REPLY_LINE_DATA, /* a board, a total, the header of a table or the like */
    REPLY_LINE_MOVE,
};

/* How a move is written, roughly. The lines of one block mostly agree in these. */
enum move_form {
    FORM_BARE = 1,
    FORM_ARROW = 2,
    FORM_WORDS = 4,
    FORM_LIST = 8,
    FORM_COUNTER = 16,
    FORM_DISK = 32,
    FORM_BULLET = 64,
    FORM_REMARK = 128, /* after the move */
};

struct reply_line {
    enum reply_line_kind kind;
    struct span text; /* without a comment */

    /* Of a move. */
    unsigned form;
    bool several; /* more moves follow on the line */
    uint32_t counter, disk;
    uint64_t source; /* a hash of the first peg's name */
};

/* What a line of prose says of the moves that follow it. */
enum cue { CUE_NONE, CUE_ANSWER, CUE_CHECK };

/* `labels` are names that pegs may have, besides letters, numbers and words such as "left". */
struct reply_line reply_line_read(struct span text, const struct names *labels);

/* Where a list of moves in brackets opens, or NULL. A board in brackets is none. */
const struct glyph *reply_line_find_list(struct span text);

/* Does a comment start at `at`? */
bool reply_line_has_comment(struct span text, const struct glyph *at);

enum cue reply_line_cue(struct span text);

/* Is the line a label such as "Final answer:", or does it start with one? Returns its end. */
const struct glyph *reply_line_skip_answer_label(struct span text);

/* Does it end with a colon, or is it a Markdown heading? */
bool reply_line_is_heading(struct span text);

/* Does the prose carry a numbered disk from one peg to another? */
bool reply_line_tells_a_move(struct span text);

/* The most words that stand side by side. */
int reply_line_longest_phrase(struct span text);
