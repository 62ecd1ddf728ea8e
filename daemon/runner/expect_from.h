#pragma once

#include "job.h"

/* Runs the teacher's programs that a job's groups name, in sandboxes that no student's shares. */
struct expect_from {
    /* Given. */
    const struct job *job;
    json_t *outputs; /* see exercise/expected.h; it gains those that were missing */

    /* Found. */
    json_t *added;      /* the same, but only those that were missing */
    struct error cause; /* it quotes the program and its input, so no student may be told */
    bool sandbox_failed;
};

/* False with `cause`. Deinit either way. */
bool expect_from_run(struct expect_from *run);
void expect_from_deinit(struct expect_from *run);
