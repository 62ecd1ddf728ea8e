#pragma once

#include <jansson.h>

#include "base/buffer.h"

/* The page of many answers. Rows and summaries are those of answers_text.h. */

/* Only the first rows are kept, so that memory is bounded and a browser can open the page. */
struct answers_html {
    struct buffer answers, errors;
    json_int_t answer_count, error_count; /* of those kept */
};

void answers_html_deinit(struct answers_html *rows);
void answers_html_keep(struct answers_html *rows, const json_t *row, bool with_path);

/* The plot, the table of sizes, and the rows that were kept. */
void answers_html_add(struct buffer *out, const char *title, const json_t *summary,
                      const struct answers_html *rows);
