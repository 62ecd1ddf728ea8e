#include "judge/group.h"

#include <string.h>

#include "judge/moves.h"

void group_result_deinit(struct group_result *result)
{
    test_set_deinit(&result->set);
}

bool group_judge(struct group_result *result, struct test_context *context)
{
    *result = (struct group_result){.total = context->plan->test_count};
    memcpy(result->note, context->program->note, sizeof result->note);
    moves_judge(result, context);
    return !context->broken;
}

struct group_result group_refuse(const struct refusal *refusal, int total)
{
    struct group_result result = {.total = total};
    report_overrule(&result.report, refusal->verdict, NULL, "%s", refusal->message);
    if (refusal->mistake)
        mistake_report(refusal->mistake, NULL, &result.report);
    return result;
}
