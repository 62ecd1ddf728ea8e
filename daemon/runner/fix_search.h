#pragma once

#include "job.h"
#include "judge/failure.h"

/* The search for an edit with which a program that failed passes. docs/fixes.md describes it. */
struct fix_search {
    /* Given. */
    const struct job *job;          /* the request, which is not run itself */
    const struct job_group *failed; /* one of its groups; a visible one if any of those failed */
    struct {
        const char *code, *file;
        int line;
    } diagnosis; /* that group's, from when it was judged; or "", "" and 0 */

    /* Found. */
    const struct fix *fix; /* NULL if there is none */
    int fixed_size;        /* the only size that the edited program solves, or 0 */
    bool fails_hidden;     /* a hidden group, though it passes all the visible ones */
    struct failure failure;

    struct job original;
    struct candidates candidates;
    uint64_t ends_at_cpu_ms, ends_at_ms;
};

/* Searches. Deinit afterwards. */
void fix_search_run(struct fix_search *search);
void fix_search_deinit(struct fix_search *search);
