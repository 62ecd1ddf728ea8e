#pragma once

#include "rpc/rpc.h"
#include "submissions/submissions.h"

/* Has some submissions judged, with enough of them queued to keep every worker busy. */
struct batch {
    struct rpc *rpc;
    struct submissions *submissions;
    const json_t *params; /* for job.submit, apart from each submission's own */

    /* Comes before on_result(), and only if that must wait for the search for a fix. */
    void (*on_verdict)(void *context, json_t *result);

    /* In the submissions' order. One that could not be sent is {path, error}. */
    void (*on_result)(void *context, json_t *result);
    void *context;
};

/* False if the batch as a whole failed. Whatever is still queued ends with the connection. */
bool batch_run(const struct batch *batch);
