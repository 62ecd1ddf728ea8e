#pragma once

#include "notation/read/matcher.h"

/* Writes the report of a finished matcher: the referee's, unless the text cannot be trusted. */
void reader_report_write(const struct matcher *matcher, const struct reader_settings *settings,
                         const struct board *start, struct report *report);
