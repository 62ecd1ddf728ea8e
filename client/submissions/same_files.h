#pragma once

#include <stdint.h>

#include "puzzle/review.h"
#include "submissions/submissions.h"

/* Which submissions hold the same bytes, whatever their files are called. */
struct same_files {
    const struct submissions *submissions;
    uint64_t *digests; /* one for each; 0 if it is empty or cannot be read */
};

/* Reads every submission, if there are several. They must outlive it. */
void same_files_init(struct same_files *same, struct submissions *submissions);
void same_files_deinit(struct same_files *same);

/* Adds `same-files`, with the others' names. A student's own attempts may be alike. */
void same_files_review(const struct same_files *same, size_t index, struct review *review);
