#pragma once

#include "exercise/placeholder.h"
#include "exercise/value_read.h"

/* One test whose answer is a value. It needs no plan, so that the checker can ask it too. */

/* Refuses a template for `expect` that cannot be asked, with ERROR_USAGE. */
bool question_check_template(const char *template, bool has_step, struct error *error);

/* Whether a puzzle has the one proven answer that a template needs. Fails with ERROR_USAGE. */
bool question_is_defined(const char *template, const struct puzzle *puzzle, struct error *error);

struct question {
    struct puzzle puzzle;
    struct labels labels;
    bool exact;
    struct buffer input;    /* the size and the step; append whatever else a program is given */
    struct buffer expected; /* the whole text */
    struct buffer answers;  /* the values in it; empty if it is compared token by token */
};

/* With NULL for `template`, append the text to `expected` afterwards. */
void question_init(struct question *question, const char *template,
                   const struct placeholder_source *source, bool exact);
void question_deinit(struct question *question);

/* What value_read_learn() takes. It lasts as long as the question. */
struct value_output question_with_output(struct question *question, struct slice output);

/* Starts a report afresh. `place` may be NULL, to read this output by itself. */
void question_judge(struct question *question, struct slice output, const struct value_place *place,
                    struct report *report);
