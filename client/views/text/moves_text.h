#pragma once

#include <jansson.h>

#include "notation/writer.h"
#include "puzzle/solver.h"
#include "views/text/board_text.h"

/* How a run of moves is printed. It is never held whole. */
struct moves_text_format {
    const char *notation; /* NULL for arrows, or for none beside boards */
    struct board_text drawing;
    bool boards;        /* a board after each move */
    bool tree;          /* indented under the calls of the recursion */
    const json_t *json; /* if set, this object is printed, with the moves as its "moves" */
};

struct moves_text {
    struct moves_text_format format;
    struct puzzle puzzle;
    struct board board;
    struct writer *writer;
    struct buffer text;
    uint64_t step;
    int depth;
};

/* Prints nothing yet. Deinit only if it succeeds. */
bool moves_text_init(struct moves_text *printer, const struct moves_text_format *format,
                     const struct puzzle *puzzle, struct error *error);
void moves_text_deinit(struct moves_text *printer);

/* Begins the output, and returns where to send the moves. */
struct solver_listener moves_text_begin(struct moves_text *printer, count_t total);
void moves_text_end(struct moves_text *printer);
