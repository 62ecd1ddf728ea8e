#pragma once

#include <jansson.h>
#include <stdio.h>

#include "base/buffer.h"

/* What goes to a course site, and the reports of it. */

void gradebook_text_print_filling(FILE *out, const json_t *filling, const char *path);
void gradebook_text_print_zip(FILE *out, const json_t *report, const char *path);
void gradebook_text_print_times(const json_t *report);

/* A few sentences for the student, from a grade with its "result". `gap` goes between them. */
void gradebook_text_add_feedback(struct buffer *out, const json_t *grade, const char *gap);
