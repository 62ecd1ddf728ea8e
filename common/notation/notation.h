#pragma once

#include "base/buffer.h"
#include "notation/template.h"
#include "puzzle/labels.h"

enum { NOTATION_WORDINGS = 8 };

enum notation_form {
    NOTATION_LINES,   /* each move by itself */
    NOTATION_COUNTED, /* the same, after the number of moves */
    NOTATION_LIST,    /* the moves between brackets, with commas */
    NOTATION_TYPED,   /* letters and digits alike name the pegs */
    NOTATION_STACKS,  /* no moves, only boards: a list for each peg */
    NOTATION_GRID,    /* no moves, only boards: a column for each peg */
};

/*
 * What --notation says: a name, or templates and settings joined by " || ", as in
 * "{disk}: {from}-{to} || last {from}-{to} || pegs=0,1,2 || disks=0". A writer uses the first
 * wording, and the labels if there are any.
 */
struct notation {
    const char *name; /* NULL if it has none */
    enum notation_form form;
    int wording_count;
    struct template wordings[NOTATION_WORDINGS];
    bool has_labels;
    struct labels labels;
    bool disks_from_zero;
    bool disks_any; /* any numbers that keep or reverse the order of the disks */
};

/* Fails with ERROR_USAGE. */
bool notation_parse(struct notation *notation, const char *text, int pegs, struct error *error);

/* Appends what notation_parse() reads. */
void notation_format(const struct notation *notation, int pegs, struct buffer *out);

static inline bool notation_is_boards(const struct notation *notation)
{
    return notation->form == NOTATION_STACKS || notation->form == NOTATION_GRID;
}
