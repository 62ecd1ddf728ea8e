#pragma once

#include <limits.h>
#include <stdbool.h>

/* The only two directories that a command can write in. Functions fail with errno. */
struct scratch {
    char root[PATH_MAX / 2]; /* "" in the sandbox */
    char work[PATH_MAX];
    char temporary[PATH_MAX];
    int archive;
};

/* Also enters `work`. */
bool scratch_init(struct scratch *scratch, bool confined, int archive);
void scratch_deinit(struct scratch *scratch);

/* Leaves the archive's files in `work`, and nothing else anywhere. No command may be running. */
bool scratch_reset(const struct scratch *scratch, bool compiling);

/* Makes the regular files in `work` the archive. Those that are only for compiling stay so. */
bool scratch_keep(struct scratch *scratch);
