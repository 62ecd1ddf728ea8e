#pragma once

#include "checker/settings.h"

/* What the statement says about a test that its input does not. */
struct model_test {
    const char *input;
    const char *answer; /* NULL if it is moves, which are worked out */
    struct settings settings;
};

/* Written for each package. The last has a NULL input, and serves any other test. */
extern const struct model_test model_tests[];
