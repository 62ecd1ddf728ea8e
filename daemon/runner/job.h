#pragma once

#include "judge/group.h"
#include "program/build.h"

struct job_group {
    struct plan plan;
    bool hidden;
    size_t turn; /* when it was judged, from 1; 0 until then */
    struct group_result result;
};

/* One submission, to be built once and judged in each group of tests. */
struct job {
    struct program_request request; /* job_run() sets its memory */
    bool confined;
    struct job_group *groups;
    size_t group_count;

    struct build build;
    const struct plan *sampled; /* with whose limits the language's sample last ran, or NULL */
};

/* Makes room for that many groups, for the caller to fill in with the request. */
void job_init(struct job *job, size_t group_count);
void job_deinit(struct job *job);

/* Gives each group its result. Every failure is a verdict there. */
void job_run(struct job *job);

/* In place of job_run(): gives each group a judge's error. */
void job_fail(struct job *job, const struct error *error);
