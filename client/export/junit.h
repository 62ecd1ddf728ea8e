#pragma once

#include <jansson.h>

#include "base/error.h"

/* JUnit XML for an array of results, any of which may be {path, error}: a suite for each. */
bool junit_write(const char *path, const json_t *results, struct error *error);
