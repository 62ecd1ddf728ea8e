#include "judge/values.h"

void values_conclude(struct group_result *result, struct test_context *context)
{
    result->report = test_set_summarize(&result->set);
    result->passed = test_set_count_passed(&result->set);
    test_set_skip_rest(&result->set, context->plan);
}

void values_judge(struct group_result *result, struct test_context *context)
{
    for (bool more = true; more;)
        more = test_set_run_next(&result->set, context) && !context->broken;
    values_conclude(result, context);
}
