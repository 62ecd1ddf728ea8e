#pragma once

#include "judge/locate.h"
#include "program/convert.h"

struct job_group {
    struct plan plan;
    bool hidden;
    size_t turn; /* when it was judged, from 1; 0 until then */
    struct group_result result;
    uint64_t fix_ms; /* the CPU time that a search for its fix may take; 0 for no search */
};

/* One submission, to be judged in each group of tests, as a program or by its functions. */
struct job {
    struct program_request request;    /* job_run() sets its memory */
    struct source_uploads expect_from; /* the teacher's programs, which are kept out of that */
    struct conversions conversions;
    bool confined;
    struct job_group *groups;
    size_t group_count;
    bool verdicts_only; /* nothing is run for the sake of explaining a verdict */

    struct build build; /* of the program, which is made when a group first needs it */
    enum { JOB_NOT_BUILT, JOB_BUILT, JOB_REFUSED } state;
    struct run_mode run_mode;
    struct solvers solvers;
    struct locator locator;
    const struct build *shown;         /* whose language and compiler's output the result has */
    const struct build *shown_visible; /* what that was before the first hidden group */
    const struct plan *checked_limits; /* those of the last language check, or NULL */
};

/* Makes room for that many groups, for the caller to fill in with the request. */
void job_init(struct job *job, size_t group_count);
void job_deinit(struct job *job);

int job_largest_size(const struct job_group *group);

/* Gives each group its result. Every failure is a verdict there. */
void job_run(struct job *job);

/* Judges one more group with the job's builds. No other group learns anything from it. */
void job_run_extra(struct job *job, struct job_group *group);

/* In place of job_run(), where there is no submission: gives each group an empty result. */
void job_skip(struct job *job);

/* In place of job_run(): gives each group a judge's error. */
void job_fail(struct job *job, const char *message);
