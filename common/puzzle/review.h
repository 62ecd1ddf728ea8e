#pragma once

#include <stdbool.h>

#include "base/error.h"

/* Why a person should look at a report, a result or a grade. It never changes a score. */

/* In the order in which they are listed: what may matter most comes first. */
enum review_code {
    REVIEW_NOT_JUDGED,
    REVIEW_LATE_ON_SITE,
    REVIEW_PAST_DEADLINE,
    REVIEW_PUZZLE_CHANGED,
    REVIEW_SAME_FILES,
    REVIEW_OTHER_OPTION,
    REVIEW_STORED_ANSWER,
    REVIEW_CALLED,
    REVIEW_RECURSION_UNKNOWN,
    REVIEW_WRONG_TOTAL,
    REVIEW_ODD_DISKS,
    REVIEW_ODD_PEGS,
    REVIEW_BOARDS_DISAGREE,
    REVIEW_STRAY_MOVE,
    REVIEW_SEVERAL_SOLUTIONS,
    REVIEW_SEVERAL_VALUES,
    REVIEW_GOAL_VARIES,
    REVIEW_CODE_COUNT,
};

enum { REVIEW_MESSAGE_SIZE = 256 };

/* At most one message for each code, so the list is never full. It starts as {0}. */
struct review {
    char messages[REVIEW_CODE_COUNT][REVIEW_MESSAGE_SIZE]; /* safe to print; "" for none */
};

/* Such as "not-judged". */
const char *review_code_name(enum review_code code);
bool review_code_from_name(const char *name, enum review_code *code);

/* Adds a sentence, unless the list has one for that code already. */
void review_add(struct review *review, enum review_code code, const char *format, ...)
    PRINTF_LIKE(3);

/* Adds each entry of `more` in the same way. */
void review_extend(struct review *review, const struct review *more);

bool review_has(const struct review *review, enum review_code code);
bool review_is_empty(const struct review *review);
