#pragma once

#include <jansson.h>

#include "base/buffer.h"

/* A student's finishes in a lab, from their grade. */

/* A table with a row for each puzzle. */
void lab_html_add_table(struct buffer *out, const json_t *grade);

/* One cell of the class's table, with a badge for each puzzle. */
void lab_html_add_cell(struct buffer *out, const json_t *grade);
