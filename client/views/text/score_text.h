#pragma once

#include <jansson.h>

#include "views/text/table.h"

/* Scores for people, on stdout. `scored` is anything with {score, possible, late, penalty}. */

enum { SCORE_TEXT_SIZE = 96 };

/* "36/40", or "-" without a score. Returns `text`. */
char *score_text_describe_score(const json_t *scored, char text[SCORE_TEXT_SIZE]);

/* "late" or "late, -10%", or "". Returns `text`. */
char *score_text_describe_lateness(const json_t *scored, char text[SCORE_TEXT_SIZE]);

/* Of the rows that have a score. `count` is set to how many do. */
double score_text_mean(const json_t *rows, size_t *count);

/* The end of a result: each group's points, the score, and any earlier judgements. */
void score_text_print_result(const json_t *result);

/* An array of submissions, any of which may be {user, path, error}. */
void score_text_print_submissions(const json_t *submissions);

/* These print an empty line and a table, or nothing for an empty array. */
void score_text_print_changes(const json_t *changes); /* of {user, before, after} */
void score_text_print_actions(const json_t *actions); /* of {action, detail, why, by, created} */
