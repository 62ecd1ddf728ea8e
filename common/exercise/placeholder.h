#pragma once

#include "base/buffer.h"
#include "puzzle/labels.h"
#include "puzzle/search.h"

/* The templates of `input` and `expect`: text with \n and placeholders such as {disks}. */

/* What a placeholder stands for, as bits. */
enum placeholder_kind {
    PLACEHOLDER_PUZZLE = 1,  /* {disks}, {from} and the like */
    PLACEHOLDER_STEP = 2,    /* {step} */
    PLACEHOLDER_OPTIMUM = 4, /* {optimum} */
    PLACEHOLDER_MOVE = 8,    /* the step's move, or the position after it */
    PLACEHOLDER_CASE = 16,   /* {case} */
    PLACEHOLDER_ANSWERS = PLACEHOLDER_OPTIMUM | PLACEHOLDER_MOVE,
};

/* The kinds that a template uses. Placeholders that we do not know are passed over. */
unsigned placeholder_kinds(const char *template);

/* Appends a sentence for each answer that a template asks for. */
void placeholder_explain(const char *template, struct buffer *out);

/* Refuses a placeholder that is unknown, or of none of the `kinds`. `setting` is for the error. */
bool placeholder_check(const char *setting, const char *template, unsigned kinds,
                       struct error *error);

/* What the placeholders are filled from. The puzzle must have whatever answer is asked for. */
struct placeholder_source {
    const struct puzzle *puzzle;
    const struct search *search; /* NULL unless the optimum needs one */
    const char *labels;          /* the checked text of that option, or NULL */
};

void placeholder_fill(const char *template, const struct placeholder_source *source,
                      struct buffer *out);

/* Appends only what the answers are filled with, with a space between two. */
void placeholder_fill_answers(const char *template, const struct placeholder_source *source,
                              struct buffer *out);
