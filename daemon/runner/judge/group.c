#include "judge/group.h"

#include <string.h>

#include "base/text.h"
#include "exercise/exercise.h"
#include "judge/moves.h"
#include "judge/values.h"
#include "program/place.h"

/* For each kind of exercise: runs a plan's tests, and gives the group its report and its passes. */
static void (*const judges[EXERCISE_KIND_COUNT])(struct group_result *, struct test_context *) = {
    [EXERCISE_MOVES] = moves_judge,
    [EXERCISE_VALUE] = values_judge,
};

void group_result_deinit(struct group_result *result)
{
    test_set_deinit(&result->set);
}

void group_judge(struct group_result *result, struct test_context *context,
                 const struct test_set *earlier)
{
    *result = (struct group_result){.total = context->plan->test_count, .set.earlier = earlier};
    memcpy(result->note, context->program->note, sizeof result->note);
    judges[context->plan->exercise->kind](result, context);
}

static void name_case(struct report *report, int total)
{
    char message[REPORT_TEXT_SIZE];
    if (verdict_passes(report->verdict))
        return;
    text_format(message, sizeof message, "Case %d of %d: %s", report->puzzle.case_number, total,
                report->message);
    memcpy(report->message, message, sizeof message);
}

void group_name_cases(struct group_result *result)
{
    if (!result->set.cases)
        return;
    for (int i = 0; i < case_run_count(result->set.cases); i++)
        name_case(&result->set.tests[i]->report, result->total);
    name_case(&result->report, result->total);
}

struct group_result group_refuse(const struct refusal *refusal, int total)
{
    struct group_result result = {.total = total};
    report_overrule(&result.report, refusal->verdict, NULL, "%s", refusal->message);
    if (refusal->mistake) {
        result.report.diagnosis_code = mistake_code(refusal->mistake);
        memcpy(result.report.diagnosis_message, refusal->message, sizeof refusal->message);
    } else if (refusal->line) {
        mistake_report(MISTAKE_DOES_NOT_COMPILE, (const char *[]){refusal->message},
                       &result.report);
        place_report((struct place){refusal->file, refusal->line}, &result.report);
    }
    return result;
}
