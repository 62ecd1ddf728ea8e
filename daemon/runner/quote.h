#pragma once

#include <jansson.h>

#include "judge/test_run.h"

/* A few lines of a student's source or output, cleaned and bounded, so that views need no file. */

/* A new {file, first_line, lines} around that line, or null if there is no such line. */
json_t *quote_source(const struct source_uploads *uploads, const char *file, int line);

/*
 * A new {first_line, lines, line, printed, expected} around a test's fault. Null if it passed, if
 * it printed nothing, or if the fault lies beyond the output that was kept.
 */
json_t *quote_output(const struct test_run *test, const struct plan *plan);
