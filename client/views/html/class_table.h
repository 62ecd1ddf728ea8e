#pragma once

#include <jansson.h>

#include "base/buffer.h"

/* A class at a glance: its totals, and a sortable table whose row i leads to #entry-i. */

void class_table_add_results(struct buffer *out, const json_t *results);
void class_table_add_grades(struct buffer *out, const char *title, const json_t *grades);
