/* How a text numbers its disks, judged by which numbers it has and how often. */
#pragma once

#include "notation/infer/segmentation.h"

/* The numbers that a sample gives its disks. */
struct numbering {
    int count;
    struct disk_number {
        uint32_t number;
        size_t times;
        const struct glyph *first; /* where it first stands; only good for comparing */
    } entries[MAX_DISKS + 1];
    bool has_unnamed_disk; /* some wording has no number */
};

void numbering_init(struct numbering *numbering, const struct segmentation *segmentation);

struct numbering_context {
    int disks;       /* 0 if the size is to be taken from the text */
    bool from_tower; /* so that the disks first move in the order of their size */
    bool is_whole;   /* the sample is all of the text */
};

enum numbering_kind {
    NUMBERING_FROM_ONE,
    NUMBERING_FROM_ZERO,
    NUMBERING_ANY,
    NUMBERING_FROM_TWO, /* or else the smallest disk never moves: only the size could tell */
    NUMBERING_UNKNOWN,  /* the one move so far names a wrong disk, or starts another numbering */
};

enum numbering_kind numbering_choose(const struct numbering *numbering,
                                     struct numbering_context context);
