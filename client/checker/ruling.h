#pragma once

#include <stdio.h>

#include "checker/settings.h"
#include "puzzle/report.h"

enum ruling { RULING_ACCEPTED, RULING_WRONG, RULING_MALFORMED, RULING_FAILED };

enum { RULING_TEXT_SIZE = 3 * REPORT_TEXT_SIZE };

/* Judges one output in constant memory. RULING_FAILED sets the error, and the others the report. */
enum ruling ruling_make(const struct puzzle *puzzle, const struct settings *settings, FILE *output,
                        struct report *report, struct error *error);

/* The verdict and the probable bug, on one line. Returns `text`. */
char *ruling_describe(const struct report *report, char text[RULING_TEXT_SIZE]);
