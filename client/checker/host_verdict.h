#pragma once

#include <stdio.h>

#include "checker/settings.h"
#include "puzzle/report.h"

enum host_verdict {
    HOST_VERDICT_ACCEPTED,
    HOST_VERDICT_WRONG,
    HOST_VERDICT_MALFORMED,
    HOST_VERDICT_FAILED
};

enum { HOST_VERDICT_TEXT_SIZE = 3 * REPORT_TEXT_SIZE + 4 * REVIEW_MESSAGE_SIZE };

/*
 * Judges one output in constant memory. HOST_VERDICT_FAILED sets the error, and the others the
 * report.
 */
enum host_verdict host_verdict_make(const struct puzzle *puzzle, const struct settings *settings,
                                    FILE *output, struct report *report, struct error *error);

/* For a report that does not pass: wrong, or malformed. */
enum host_verdict host_verdict_reject(const struct report *report);

/* The verdict, the probable bug and the review, on one line. Returns `text`. */
char *host_verdict_describe(const struct report *report, char text[HOST_VERDICT_TEXT_SIZE]);
