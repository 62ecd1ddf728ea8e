/* What a report owes to the roles within its moves: which were guessed, and which are unusual. */
#pragma once

#include "notation/read/matcher.h"

/* Makes the text ambiguous if its fault rests on a guess. */
void role_report_check_guesses(const struct matcher *matcher,
                               const struct reader_settings *settings, const struct board *start,
                               struct report *report);

/* Adds odd-disks and odd-pegs to the review. */
void role_report_add_doubts(const struct matcher *matcher, const struct reader_settings *settings,
                            struct report *report);
