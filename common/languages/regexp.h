#pragma once

#include <regex.h>

#include "base/buffer.h"

/*
 * POSIX extended expressions, where ^ and $ match at every line. A search takes linear time because
 * a match may span only a few kilobytes. A NULL or invalid expression matches nothing.
 */

enum { REGEXP_GROUPS = 10 };

struct regexp_search {
    regex_t compiled;
    bool valid;
    const char *text;
    size_t length;
    size_t at;
    regmatch_t groups[REGEXP_GROUPS]; /* of the latest match, as offsets in the text */
};

bool regexp_check(const char *expression, struct error *error);

void regexp_begin(struct regexp_search *search, const char *expression, const char *text);
bool regexp_next(struct regexp_search *search);
void regexp_end(struct regexp_search *search);

/* The last group that took part in the latest match, or else the whole match. */
regmatch_t regexp_last_group(const struct regexp_search *search);

/* A copy of that group's text. */
char *regexp_capture(const struct regexp_search *search);

/* The offset of the first match, or -1. */
long regexp_find(const char *expression, const char *text);

/* The capture of the first match, or NULL. The caller frees it. */
char *regexp_first_capture(const char *expression, const char *text);

/* What would replace the first match, or NULL if there is none. The caller frees it. */
char *regexp_first_replacement(const char *expression, const char *text, const char *replacement);

/* Replaces every match. In the replacement, \1 to \9 stand for groups. */
void regexp_replace(struct buffer *text, const char *expression, const char *replacement);
