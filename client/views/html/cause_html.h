#pragma once

#include <jansson.h>

#include "base/buffer.h"

/* The probable bug of a report or a result, with a result's marked source and its fix. */
void cause_html_add(struct buffer *out, const json_t *judged);

/* What a test printed around its fault, and the faulty line beside the right one. */
void cause_html_add_output(struct buffer *out, const json_t *test);
