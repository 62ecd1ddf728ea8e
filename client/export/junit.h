#pragma once

#include <jansson.h>

#include "system/output_file.h"

extern const struct output_file_kind junit_report;

/* JUnit XML for an array of results, any of which may be {path, error}: a suite for each. */
bool junit_write(const char *path, const json_t *results, struct error *error);
