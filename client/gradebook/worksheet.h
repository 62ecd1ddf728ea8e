#pragma once

#include <stdint.h>

#include "gradebook/headings.h"

/* What Moodle's grading worksheet says of when work came in. */

/* A new string such as "2 days 10 hours late" from the row's status; NULL if it was in time. */
char *worksheet_lateness(const struct headings *book, size_t row);

/* NULL if the row has no submission, or the file has no times. */
const char *worksheet_time_text(const struct headings *book, size_t row);

/* Reads a time such as "Sunday, 4 October 2026, 10:00 AM". `zone` is "" for this machine's. */
bool worksheet_parse_time(const char *text, const char *zone, int64_t *seconds,
                          struct error *error);
