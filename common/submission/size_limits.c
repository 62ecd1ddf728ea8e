#include "submission/size_limits.h"

bool size_limits_check(size_t files, size_t bytes, struct error *error)
{
    if (files > LIMIT_SUBMISSION_FILES)
        return error_set(error, "limit", "a submission may hold at most %d files",
                         LIMIT_SUBMISSION_FILES);
    if (bytes > LIMIT_SUBMISSION_BYTES)
        return error_set(error, "limit", "a submission may hold at most %d MiB",
                         LIMIT_SUBMISSION_BYTES >> 20);
    return true;
}
