#pragma once

#include "notation/matcher.h"

/* Writes the report of a finished matcher: the referee's, unless the text cannot be trusted. */
void findings_report(const struct matcher *matcher, const struct wishes *wishes,
                     const struct board *start, struct report *report);
