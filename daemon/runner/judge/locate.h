#pragma once

#include "judge/group.h"
#include "judge/solvers.h"

/* What is asked of a language's tools only once for a submission, and only if it fails. */
struct locator {
    struct solvers *solvers; /* which keep the outline */
    bool has_warnings;
    struct buffer warnings;
};

void locator_deinit(struct locator *locator);

/*
 * Holds a failing result's diagnosis against the student's source. It gets its line, is dropped if
 * the source contradicts it, or is made where only the source or the compiler shows the cause.
 */
void locate_fault(struct group_result *result, const struct test_context *context,
                  struct locator *locator);
