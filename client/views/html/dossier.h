#pragma once

#include <jansson.h>

#include "base/buffer.h"

/* All that is known of one submission or one student. */

enum dossier_depth {
    DOSSIER_EVERY_TEST,
    DOSSIER_FIRST_FAILURE, /* the other tests get a row alone, which keeps a class's page small */
};

void dossier_add_result(struct buffer *out, const json_t *result, enum dossier_depth depth);

/* `course` is the assignment's name for people. */
void dossier_add_grade(struct buffer *out, const char *course, const json_t *grade,
                       enum dossier_depth depth);
