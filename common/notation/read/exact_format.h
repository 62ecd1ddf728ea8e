#pragma once

#include "notation/setup.h"

/* Holds a text to --exact as it streams by. Whether its moves are right is not its concern. */
struct exact_format;

/* Refuses, with ERROR_USAGE, a notation in which we could not read our own moves. */
bool exact_format_check(const struct reader_settings *settings, int pegs, struct error *error);

struct exact_format *exact_format_new(const struct reader_settings *settings, int pegs);
void exact_format_free(struct exact_format *exact);

/* Takes UTF-8, which may end anywhere. */
void exact_format_feed(struct exact_format *exact, const char *text, size_t length);

/*
 * Overrules the report at the first difference, unless an illegal move comes before it.
 * `is_whole` says that the text was fed to its end.
 */
void exact_format_finish(struct exact_format *exact, bool is_whole, struct report *report);
