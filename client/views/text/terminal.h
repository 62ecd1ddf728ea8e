#pragma once

#include <jansson.h>
#include <stdio.h>

#include "puzzle/verdict.h"

enum tone { TONE_PLAIN, TONE_STRONG, TONE_FAINT, TONE_GOOD, TONE_FAIR, TONE_BAD };

/* True on a terminal, unless NO_COLOR is set. */
bool terminal_has_colour(FILE *out);

/* Prints text that is already safe, in colour where there is any. */
void terminal_print(FILE *out, enum tone tone, const char *text);

/* Prints lines of safe text, each after `indent`. */
void terminal_print_indented(FILE *out, const char *indent, const char *text);

enum tone terminal_tone_of(enum verdict verdict);

/* The width of a terminal, or `fallback` for anything else. */
int terminal_columns(FILE *out, int fallback);

enum { TERMINAL_TIME_SIZE = 32 };

/* A moment in the local zone, to the minute. Returns `text`. */
char *terminal_format_time(long long seconds, char text[TERMINAL_TIME_SIZE]);

/* One line on stdout, flushed so that a script can follow a stream of them. */
void terminal_print_json(const json_t *value);

/* Prints each text of an array as a warning on stderr, after all that was printed on stdout. */
void terminal_print_warnings(const json_t *warnings);
