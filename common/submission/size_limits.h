#pragma once

#include <stddef.h>

#include "base/error.h"

/* What one submission may hold. The client checks it before it sends, and the daemon again. */
enum {
    LIMIT_SUBMISSION_BYTES = 16 << 20,
    LIMIT_SUBMISSION_FILES = 256,
    LIMIT_FILE_NAME_BYTES = 1024,
};

bool size_limits_check(size_t files, size_t bytes, struct error *error);
