#include "judge/failure.h"

#include <string.h>

static const char *text_or_empty(const char *text)
{
    return text ? text : "";
}

/* An edit must pass larger sizes too, for which a teacher's program has given no answers. */
bool failure_may_have_fix(const struct group_result *result, const struct plan *plan,
                          const struct recipe *recipe)
{
    enum verdict verdict = result->report.verdict;
    const char *diagnosis = text_or_empty(result->report.diagnosis_code);
    return recipe && recipe_can_call(recipe) && !plan->expect_from && !verdict_passes(verdict) &&
           verdict != VERDICT_UNSUPPORTED && verdict != VERDICT_JUDGE_ERROR &&
           verdict != VERDICT_WRONG_METHOD && verdict != VERDICT_FIXED_SIZE &&
           !report_is_about_format(&result->report) &&
           strcmp(diagnosis, mistake_code(MISTAKE_OTHER_PUZZLE)) != 0 &&
           strcmp(diagnosis, mistake_code(MISTAKE_EMPTY_SOLVER)) != 0;
}

static void note_test(struct failure *failure, const struct test_run *test)
{
    const struct execution *execution = &test->execution;
    failure->clues.symptom = execution->symptom;
    failure->clues.errors = execution->errors.length ? execution->errors.data : "";
    failure->disks = execution->given.disks;
    failure->exceeded_limit = test_run_exceeded_limit(test);
    failure->cpu_ms = failure->exceeded_limit ? 0 : execution->end.cpu_ms;
}

struct failure failure_of(const struct group_result *result, const struct build *build)
{
    const struct report *report = &result->report;
    struct failure failure = {
        .clues = {.verdict = report->verdict,
                  .reason = text_or_empty(report->reason),
                  .diagnosis = text_or_empty(report->diagnosis_code),
                  .file = report->diagnosis_file,
                  .line = report->diagnosis_line,
                  .errors = "",
                  .compiler_output = text_or_empty(build->compiler_output.data)},
        .fixed_size = result->fixed_size,
        .only_wrong_peg = result->accepted_by.to_any,
    };
    const struct test_run *test = test_set_first_failure(&result->set);
    if (test)
        note_test(&failure, test);
    for (int i = 0; i < result->set.count; i++)
        failure.took_input |= result->set.tests[i]->execution.took_input;
    return failure;
}

/* A mistake can hide the size, or shift it; but not when the tower only ends on the wrong peg. */
bool failure_had_fixed_size(const struct failure *failure, int size)
{
    if (!failure->fixed_size)
        return !failure->took_input;
    return failure->fixed_size == size || !failure->only_wrong_peg;
}
