#include "notation/infer/segmentation.h"

size_t segmentation_weight_of(const struct shape *shape, size_t moves)
{
    /* A faulty solver may send every disk to one peg, or along one route. */
    bool changes = shape->varied ||
                   (shape->directed && (!shape->frozen || (shape->disk >= 0 && !shape->one_disk)));
    return moves * (shape->directed ? 16 : 1) * (changes ? 3 : 1) * (shape->summary ? 1 : 20);
}

size_t segmentation_weight(const struct segmentation *segmentation)
{
    return segmentation->count ? segmentation_weight_of(segmentation->shapes, segmentation->moves)
                               : 0;
}

void segmentation_add(struct segmentation *segmentation, const struct shape *shape)
{
    if (segmentation->count < NOTATION_WORDINGS) {
        segmentation->shapes[segmentation->count++] = *shape;
        segmentation->moves += shape->count;
    }
}
