#include "notation/choice.h"

size_t choice_weight_of(const struct shape *shape, size_t moves)
{
    /* A faulty solver may send every disk to one peg, or along one route. */
    bool changes = shape->varied ||
                   (shape->directed && (!shape->frozen || (shape->disk >= 0 && !shape->one_disk)));
    return moves * (shape->directed ? 16 : 1) * (changes ? 3 : 1) * (shape->summary ? 1 : 20);
}

size_t choice_weight(const struct choice *choice)
{
    return choice->count ? choice_weight_of(choice->shapes, choice->moves) : 0;
}

void choice_add(struct choice *choice, const struct shape *shape)
{
    if (choice->count < NOTATION_WORDINGS) {
        choice->shapes[choice->count++] = *shape;
        choice->moves += shape->count;
    }
}
