#pragma once

#include "notation/names.h"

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
    uint32_t first_disk;           /* 0 or 1. Where it is 1, a 0 is a filler */
    uint32_t first_peg;            /* LAYOUT_NUMBERED */
    bool packed;                   /* each digit of a stack is a disk, as in "321" */
    char brackets[2];              /* LAYOUT_BRACKETS */
    struct names names;            /* if guessed, the pegs are in the order of the text */
    uint32_t columns[MAX_PEGS][2]; /* LAYOUT_BLANK: where each starts and ends */
    uint32_t first_width;          /* LAYOUT_DRAWN: of the smallest disk */
    uint32_t width_step;           /* LAYOUT_DRAWN: how much wider each next one is */
};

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

enum { LAYOUT_EMPTY_CELL = GLYPH_LARGE_NUMBER };

/* Reads a row of a grid. False if the line is none. */
bool layout_read_row(const struct layout *layout, struct span line, uint32_t cells[MAX_PEGS]);

static inline bool layout_is_grid(const struct layout *layout)
{
    return layout->style >= LAYOUT_FILLED;
}
