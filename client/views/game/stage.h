#pragma once

#include "views/game/flight.h"
#include "views/game/hand.h"

/* A board as it is drawn, with the disk that is held or on its way. */
struct stage {
    struct puzzle puzzle;
    struct board board;
    struct labels labels;
    struct hand hand;
    struct flight flight;
};

/* Returns whether a disk was drawn in flight, so that another frame must follow. */
bool stage_draw(const struct stage *stage, const struct screen *screen, struct area area);
