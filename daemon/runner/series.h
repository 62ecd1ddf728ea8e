#pragma once

#include "trial.h"

/* A plan's tests, all read in one way. */
struct series {
    int count; /* fewer than planned if the last one ran away */
    struct trial *trials[MAX_DISKS];
    struct reading *reading; /* NULL if no test showed a move */
};

void series_init(struct series *series, struct bench *bench);
void series_deinit(struct series *series);

/* The smallest, or NULL. */
struct trial *series_first_failure(const struct series *series);

/* True if every test would pass with a tower on any other peg for its goal. */
bool series_passes_to_any(const struct series *series, struct bench *bench);
