#include "notation/infer/numbering.h"

#include <stdlib.h>

#include "base/memory.h"
#include "notation/weights.h"

static void add(struct numbering *numbering, const struct token *token)
{
    int i = 0;
    while (i < numbering->count && numbering->entries[i].number != token->value)
        i++;
    if (i == LENGTH_OF(numbering->entries))
        return;
    struct disk_number *entry = &numbering->entries[i];
    if (i == numbering->count || token->text.at < entry->first)
        entry->first = token->text.at;
    numbering->count += i == numbering->count;
    entry->number = token->value;
    entry->times++;
}

static int lower_first(const void *left, const void *right)
{
    const struct disk_number *a = left, *b = right;
    return (a->number > b->number) - (a->number < b->number);
}

void numbering_init(struct numbering *numbering, const struct segmentation *segmentation)
{
    *numbering = (struct numbering){0};
    for (const struct shape *shape = segmentation->shapes;
         shape < segmentation->shapes + segmentation->count; shape++) {
        numbering->has_unnamed_disk |= shape->disk < 0;
        for (size_t i = 0; i < shape->count && shape->disk >= 0; i++)
            add(numbering, &shape->records[i].tokens[shape->disk]);
    }
    qsort(numbering->entries, (size_t)numbering->count, sizeof *numbering->entries, lower_first);
}

/* In any solution the smallest disk makes many of the moves, so one stray 0 decides nothing. */
static bool counts_from_zero(const struct numbering *numbering)
{
    const struct disk_number *entries = numbering->entries;
    size_t all = 0, zeros = entries->number == 0 ? entries->times : 0;
    for (int i = 0; i < numbering->count; i++)
        all += entries[i].times;
    size_t ones = entries[1].number == 1 ? entries[1].times : 0;
    return zeros && (share_is_reached(zeros, ones, SHARE_ZEROS_OF_ONES) ||
                     share_is_reached(zeros, all, SHARE_ZEROS_OF_DISKS));
}

/* The smallest disk moves most often. In the first few moves from a tower, it is also the first. */
static bool may_be_smallest(const struct numbering *numbering, const struct disk_number *entry,
                            struct numbering_context context)
{
    bool may_tie = context.from_tower && (!context.is_whole || entry->times > 1);
    for (const struct disk_number *other = numbering->entries;
         other < numbering->entries + numbering->count; other++)
        if (other != entry &&
            other->times + !(may_tie && entry->first < other->first) > entry->times)
            return false;
    return true;
}

/* A prompt may have hidden the first move, so the smallest disk does not count. */
static bool come_in_order(const struct numbering *numbering)
{
    for (int i = 2; i < numbering->count; i++)
        if (numbering->entries[i].first < numbering->entries[i - 1].first)
            return false;
    return true;
}

/* The usual numbers are kept wherever they could be meant, so that a slip is found where it is. */
static bool rises_unusually(const struct numbering *numbering, struct numbering_context context)
{
    uint32_t least = numbering->entries->number;
    uint32_t most = numbering->entries[numbering->count - 1].number;
    bool starts_as_usual =
        least <= 1U + numbering->has_unnamed_disk && numbering->entries[1].number == least + 1;
    bool shows_all = context.is_whole || !context.from_tower;
    if (shows_all && most + (least == 0) <= (uint32_t)context.disks)
        return false;
    if (starts_as_usual)
        return most - least >= (uint32_t)numbering->count &&
               (!context.from_tower || come_in_order(numbering));
    return true;
}

enum numbering_kind numbering_choose(const struct numbering *numbering,
                                     struct numbering_context context)
{
    const struct disk_number *least = numbering->entries;
    enum numbering_kind usual =
        counts_from_zero(numbering) ? NUMBERING_FROM_ZERO : NUMBERING_FROM_ONE;
    if (numbering->count < 2) {
        if (least->times != 1 || least->number <= 1 || numbering->has_unnamed_disk)
            return usual;
        if (context.disks == 1)
            return NUMBERING_ANY;
        return context.from_tower && !context.is_whole ? NUMBERING_UNKNOWN : usual;
    }
    const struct disk_number *most = least + numbering->count - 1;
    if (may_be_smallest(numbering, most, context))
        return NUMBERING_ANY;
    if (!rises_unusually(numbering, context))
        return usual;
    bool from_two = least->number == 2 && most->number == (uint32_t)numbering->count + 1;
    return from_two && !context.disks ? NUMBERING_FROM_TWO : NUMBERING_ANY;
}
