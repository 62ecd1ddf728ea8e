#include "puzzle/review.h"

#include <stdarg.h>
#include <string.h>

#include "base/text.h"

static const char *const names[REVIEW_CODE_COUNT] = {
    [REVIEW_NOT_JUDGED] = "not-judged",
    [REVIEW_LATE_ON_SITE] = "late-on-site",
    [REVIEW_PAST_DEADLINE] = "past-deadline",
    [REVIEW_PUZZLE_CHANGED] = "puzzle-changed",
    [REVIEW_SAME_FILES] = "same-files",
    [REVIEW_OTHER_OPTION] = "other-option",
    [REVIEW_STORED_ANSWER] = "stored-answer",
    [REVIEW_CALLED] = "called",
    [REVIEW_RECURSION_UNKNOWN] = "recursion-unknown",
    [REVIEW_WRONG_TOTAL] = "wrong-total",
    [REVIEW_ODD_DISKS] = "odd-disks",
    [REVIEW_ODD_PEGS] = "odd-pegs",
    [REVIEW_BOARDS_DISAGREE] = "boards-disagree",
    [REVIEW_STRAY_MOVE] = "stray-move",
    [REVIEW_SEVERAL_SOLUTIONS] = "several-solutions",
    [REVIEW_SEVERAL_VALUES] = "several-values",
    [REVIEW_GOAL_VARIES] = "goal-varies",
};

const char *review_code_name(enum review_code code)
{
    return names[code];
}

bool review_code_from_name(const char *name, enum review_code *code)
{
    for (*code = 0; *code < REVIEW_CODE_COUNT; (*code)++)
        if (strcmp(names[*code], name) == 0)
            return true;
    return false;
}

void review_add(struct review *review, enum review_code code, const char *format, ...)
{
    if (review_has(review, code))
        return;
    va_list arguments;
    va_start(arguments, format);
    text_vformat(review->messages[code], REVIEW_MESSAGE_SIZE, format, arguments);
    va_end(arguments);
}

void review_extend(struct review *review, const struct review *more)
{
    for (enum review_code code = 0; code < REVIEW_CODE_COUNT; code++)
        if (review_has(more, code))
            review_add(review, code, "%s", more->messages[code]);
}

bool review_has(const struct review *review, enum review_code code)
{
    return review->messages[code][0] != '\0';
}

bool review_is_empty(const struct review *review)
{
    for (enum review_code code = 0; code < REVIEW_CODE_COUNT; code++)
        if (review_has(review, code))
            return false;
    return true;
}
