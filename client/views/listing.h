#pragma once

#include <jansson.h>

#include "notation/writer.h"
#include "puzzle/solver.h"
#include "views/picture.h"

/* How a run of moves is printed. It is never held whole. */
struct listing_format {
    const char *notation; /* NULL for arrows, or for none beside boards */
    struct picture picture;
    bool boards;        /* a board after each move */
    bool tree;          /* indented under the legs of the recursion */
    const json_t *json; /* if set, this object is printed, with the moves as its "moves" */
};

struct listing {
    struct listing_format format;
    struct puzzle puzzle;
    struct board board;
    struct writer *writer;
    struct buffer text;
    uint64_t step;
    int depth;
};

/* Prints nothing yet. Deinit only if it succeeds. */
bool listing_init(struct listing *listing, const struct listing_format *format,
                  const struct puzzle *puzzle, struct error *error);
void listing_deinit(struct listing *listing);

/* Begins the output, and returns where to send the moves. */
struct solver_listener listing_begin(struct listing *listing, count_t total);
void listing_end(struct listing *listing);
