#pragma once

#include "notation/scan/names.h"

enum layout_style {
    LAYOUT_BRACKETS, /* a bracketed list for each peg */
    LAYOUT_NAMED,    /* a peg's name, then its disks */
    LAYOUT_NUMBERED, /* a peg's number, then its disks */
    LAYOUT_ROWS,     /* a line of numbers for each peg, padded with zeros */
    LAYOUT_FILLED,   /* a grid with a filler where there is no disk */
    LAYOUT_BLANK,    /* a grid with spaces there */
    LAYOUT_DRAWN,    /* a grid of bars, whose widths tell the disks apart */
};

/* How a text draws its boards. */
struct layout {
    enum layout_style style;
    int pegs;
    int disks;           /* of the text in which it was found */
    int missing_disks;   /* so many fewer in the text being read, whose columns may be narrower */
    uint32_t first_disk; /* 0 or 1. Where it is 1, a 0 is a filler */
    uint32_t first_peg;  /* LAYOUT_NUMBERED */
    bool packed;         /* each digit of a stack is a disk, as in "321" */
    bool tall;           /* a peg's disks are on the lines below its name or number */
    char brackets[2];    /* LAYOUT_BRACKETS */
    struct names names;  /* if guessed, the pegs are in the order of the text */
    uint32_t columns[MAX_PEGS][2]; /* of a grid with blanks: where each starts and ends */
    uint32_t first_width;          /* LAYOUT_DRAWN: of the smallest disk */
    uint32_t width_step;           /* LAYOUT_DRAWN: how much wider each next one is */
    uint32_t bar_symbol;           /* LAYOUT_DRAWN with blanks: what the bars are made of, or 0 */
};

enum { LAYOUT_WIDEST = 1024 };

/* Makes a column of each stretch that is in use. False unless there is one for each peg. */
bool layout_set_columns(struct layout *layout, const bool used[LAYOUT_WIDEST]);

/* The peg whose column a cell touches, or `pegs` if there is none. */
int layout_peg_at(const struct layout *layout, uint32_t first_column, uint32_t last_column);

enum { LAYOUT_ANY_PEG = -1 };

/* The numbers that a line shows for one peg. */
struct stack {
    int peg;
    int head; /* which name or number it has, or LAYOUT_ANY_PEG */
    int count;
    uint32_t numbers[MAX_DISKS + 1];
};

/* Reads the next stack of a line, and leaves `rest` after it. `expected` is the peg that is due. */
bool layout_next_stack(const struct layout *layout, struct span *rest, int expected,
                       struct stack *stack);

/* Reads a line that holds some disks of a tall stack. False if the line is anything else. */
bool layout_read_disks(struct span line, struct stack *stack);

enum { LAYOUT_EMPTY_CELL = GLYPH_LARGE_NUMBER };

/* Reads a row of a grid of numbers. False if the line is none. */
bool layout_read_row(const struct layout *layout, struct span line, uint32_t cells[MAX_PEGS]);

static inline bool layout_is_grid(const struct layout *layout)
{
    return layout->style >= LAYOUT_FILLED;
}
