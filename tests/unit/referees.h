#pragma once

#include "puzzle/referee.h"
#include "unit.h"

static inline struct referee referee_for(struct puzzle_spec spec)
{
    struct puzzle puzzle;
    struct referee referee;
    struct error error;
    require(puzzle_init(&puzzle, &spec, &error), "%s", error.message);
    referee_init(&referee, &puzzle, NULL);
    return referee;
}
