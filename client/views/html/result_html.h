#pragma once

#include <jansson.h>

#include "base/buffer.h"

/* All that is known of one submission or one student. */

enum result_html_depth {
    RESULT_HTML_EVERY_TEST,
    RESULT_HTML_FIRST_FAILURE, /* the other tests get a row alone, which keeps a class's page small
                                */
};

void result_html_add_result(struct buffer *out, const json_t *result, enum result_html_depth depth);

/* `title` is the assignment's name for people. `assignment` gives its description, or is NULL. */
void result_html_add_grade(struct buffer *out, const char *title, const json_t *assignment,
                           const json_t *grade, enum result_html_depth depth);
