#pragma once

#include "submissions/collect.h"

/* Leaves out what is no source, before a submission's limits apply. Nothing is read for it. */

struct selection_size {
    uint64_t files;
    uint64_t bytes;
};

/*
 * The files to send, in their order and without folders. `planned` is what the submission holds
 * besides, and gains these. What is left out is named in a note of the set.
 */
struct collect selection_make(const struct collect *collected, struct selection_size *planned,
                              struct file_set *set);
