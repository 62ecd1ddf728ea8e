#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The rules of docs/teaching.md, stated again without any of the product's code. */

enum { MODEL_STUDENTS = 3, MODEL_MOST_WORKS = 128, MODEL_DAY = 24 * 3600, MODEL_NO_SCORE = -1 };
enum { MODEL_SEEN_POINTS = 60, MODEL_HIDDEN_POINTS = 40 };

/* What the judge makes of a program. Those from MODEL_AMBIGUOUS on have no score. */
enum model_outcome {
    MODEL_RIGHT,
    MODEL_SEEN_ONLY,
    MODEL_WRONG,
    MODEL_AMBIGUOUS, /* in the hidden group; the other one passes */
    MODEL_UNSUPPORTED,
    MODEL_JUDGE_ERROR,
    MODEL_OUTCOME_COUNT,
};

struct model_work {
    int64_t id;
    int files; /* equal numbers are equal files */
    enum { MODEL_STAMPED, MODEL_DATED, MODEL_UNDATED, MODEL_MARKED_LATE } dating;
    int64_t time; /* if it is stamped or dated */
    bool imported, withdrawn;
    enum model_outcome outcome;
};

struct model_student {
    int64_t extension;
    bool overridden;
    int count;
    struct model_work works[MODEL_MOST_WORKS];
};

struct model_terms {
    int64_t due, late_until;
    int penalty; /* in per cent; 0 if late work is refused */
    bool per_day, last_counts;
    int attempts;
};

struct model {
    int64_t now;
    struct model_terms terms;
    struct model_student students[MODEL_STUDENTS];
};

/* What every override gives. */
#define MODEL_OVERRIDE 77.5

/* The student's score, or MODEL_NO_SCORE; and whether work without a score might have counted. */
double model_score(const struct model *model, int student, bool with_hidden);
bool model_misses_work(const struct model *model, int student);

bool model_reveals_hidden(const struct model *model, int student);
bool model_is_too_late(const struct model *model, int student, const struct model_work *work);
int model_attempts_used(const struct model *model, int student);
bool model_shares_files(const struct model *model, int student);
