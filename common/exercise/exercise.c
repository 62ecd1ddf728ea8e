#include "exercise/exercise.h"

/* The last that is asked for wins. */
static const struct exercise *const exercises[EXERCISE_KIND_COUNT] = {
    [EXERCISE_MOVES] = &moves_exercise,
    [EXERCISE_VALUE] = &value_exercise,
};

const struct exercise *exercise_of(const struct plan *plan)
{
    const struct exercise *asked = NULL;
    for (int kind = 0; kind < EXERCISE_KIND_COUNT; kind++)
        if (exercises[kind]->is_asked(plan))
            asked = exercises[kind];
    return asked;
}
