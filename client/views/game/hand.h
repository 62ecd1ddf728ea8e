#pragma once

#include "puzzle/rules.h"

/* Turns keys into moves. All zeros is an empty hand that is not shown. */
struct hand {
    int over;      /* the peg that it is above */
    bool pointing; /* the arrows are in use, so it shows even when empty */
    bool holding;  /* a move has been begun, even if from a peg with no disk */
    int from;
};

enum hand_result {
    HAND_WAITING,
    HAND_MOVED,   /* `move` is to be tried */
    HAND_FUMBLED, /* `move` shows why the key cannot be part of a legal one */
};

enum hand_result hand_press(struct hand *hand, int key, const struct puzzle *puzzle,
                            const struct board *board, struct move *move);
