#pragma once

#include "fixes/candidates.h"
#include "judge/group.h"

/* What the search for a fix must know of a group that failed, so that it need not run it again. */
struct failure {
    struct clues clues;
    int disks;           /* of the smallest failing test; 0 if none was run */
    uint64_t cpu_ms;     /* that it took, unless it exceeded a limit */
    bool exceeded_limit; /* which it may not do on another run */
    int fixed_size;
    bool took_input;
    bool only_wrong_peg;
};

/* Whether an edit of the student's source may be what a group's result lacks. */
bool failure_may_have_fix(const struct group_result *result, const struct plan *plan,
                          const struct recipe *recipe);

/* It borrows from the result and the build. */
struct failure failure_of(const struct group_result *result, const struct build *build);

/* Whether the program already ignored its input, and could have had that size. */
bool failure_had_fixed_size(const struct failure *failure, int size);
