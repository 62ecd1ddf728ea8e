#pragma once

#include "job.h"
#include "judge/failure.h"

/* The search for an edit with which a program that failed passes. docs/fixes.md describes it. */
struct fix_search {
    /* Given. */
    const struct job *job;          /* the request, which is not run itself */
    const struct job_group *failed; /* one of its groups; a visible one if any of those failed */
    struct failure failure;         /* of that group */

    /* Found. */
    const struct fix *fix; /* NULL if there is none */
    int fixed_size;        /* the only size that the edited program solves, or 0 */
    bool fails_hidden;     /* a hidden group, though it passes all the visible ones */

    struct student_file *files;
    size_t file_count;
    struct candidates candidates;
    uint64_t ends_at_ms;
};

/* Searches. Deinit afterwards. */
void fix_search_run(struct fix_search *search);
void fix_search_deinit(struct fix_search *search);

/* NULL if the program has no source file of that name. */
const struct student_file *fix_search_find_file(const struct fix_search *search, const char *name);
