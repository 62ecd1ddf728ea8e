#pragma once

#include "puzzle/rules.h"

/* Turns keys into moves. All zeros holds no disk and shows no pointer. */
struct move_input {
    int over;      /* the peg that it is above */
    bool pointing; /* the arrows are in use, so it shows even when empty */
    bool holding;  /* a move has been begun, even if from a peg with no disk */
    int from;
};

enum move_input_result {
    MOVE_INPUT_WAITING,
    MOVE_INPUT_MOVED,   /* `move` is to be tried */
    MOVE_INPUT_ILLEGAL, /* `move` shows why the key cannot be part of a legal one */
};

enum move_input_result move_input_press(struct move_input *input, int key,
                                        const struct puzzle *puzzle, const struct board *board,
                                        struct move *move);
