#pragma once

#include <jansson.h>

#include "base/error.h"

/*
 * The layout of an assignment file, before any value is understood. A section is
 * {name, line, entries: [{key, value, line}]}, and its keys are spelt like options.
 */

/* {assignment: section, tests: [section]}, as a new reference; or NULL with "FILE:LINE: why". */
json_t *sections_read(const char *file, const char *bytes, size_t length, struct error *error);
