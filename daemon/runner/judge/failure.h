#pragma once

#include "fixes/candidates.h"
#include "judge/group.h"

/* Gathers what is known of a program that failed a group, from which fixes are proposed. */
struct failure {
    struct suspect suspect;

    /* What that borrows. */
    struct student_file *files;
    struct diagnosis_evidence outputs[MAX_DISKS];
};

/* Whether an edit of the student's source may be what a group's result lacks. */
bool failure_may_have_fix(const struct group_result *result, const struct recipe *recipe);

/* It borrows the request, the result and the build. */
void failure_init(struct failure *failure, const struct program_request *request,
                  const struct group_result *result, const struct build *build);
void failure_deinit(struct failure *failure);

/* NULL if it has no source file of that name. */
const struct student_file *failure_find_file(const struct failure *failure, const char *name);
