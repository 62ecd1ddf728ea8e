#include "judge/test_set.h"

#include <string.h>

#include "exercise/exercise.h"
#include "judge/exit_verdict.h"
#include "judge/run_mode.h"

void test_set_deinit(struct test_set *set)
{
    for (int i = 0; i < set->count; i++)
        test_run_free(set->tests[i]);
    test_run_free(set->unscored);
    case_run_free(set->cases);
    reading_free(set->reading);
    *set = (struct test_set){0};
}

static bool judge_next_case(struct test_set *set, struct test_context *context)
{
    if (!set->cases) {
        run_mode_learn(context);
        set->cases = case_run_new(context);
    }
    set->tests[set->count] = case_run_judge(set->cases, set->count, set->reading, context);
    return ++set->count < case_run_count(set->cases);
}

bool test_set_run_next(struct test_set *set, struct test_context *context)
{
    if (context->plan->cases && !context->call)
        return judge_next_case(set, context);
    const struct puzzle *puzzle = &context->plan->puzzles[set->count];
    bool awaits_reading = context->plan->exercise->kind == EXERCISE_MOVES && !set->reading;
    struct judge_options options = {*puzzle, .reading = set->reading,
                                    .defer = awaits_reading && set->count > 0};
    struct test_run *test = run_mode_run_test(context, &options);
    set->tests[set->count++] = test;
    return set->count < context->plan->test_count && !test_run_exceeded_limit(test);
}

void test_set_judge_again(struct test_set *set, int index, struct test_context *context)
{
    struct test_run *first = set->tests[index];
    struct judge_options options = {first->execution.given, .reading = set->reading};
    set->tests[index] = test_run_again(context, first, &options);
    test_run_free(first);
}

const struct test_run *test_set_known_run(const struct test_set *set, int index)
{
    for (; set; set = set->earlier) {
        for (int i = 0; i < set->count; i++)
            if (!set->tests[i]->skipped && index-- == 0)
                return set->tests[i];
        if (set->unscored && index-- == 0)
            return set->unscored;
    }
    return NULL;
}

void test_set_skip_rest(struct test_set *set, const struct plan *plan)
{
    const struct test_run *last = set->tests[set->count - 1];
    for (; set->count < plan->test_count; set->count++)
        set->tests[set->count] = test_run_skip(&plan->puzzles[set->count], last);
}

struct test_run *test_set_first_failure(const struct test_set *set)
{
    for (int i = 0; i < set->count; i++)
        if (!verdict_passes(set->tests[i]->report.verdict))
            return set->tests[i];
    return NULL;
}

const struct test_run *test_set_largest_run(const struct test_set *set)
{
    int last = set->count - 1;
    while (set->tests[last]->skipped)
        last--;
    return set->tests[last];
}

int test_set_count_passed(const struct test_set *set)
{
    int passed = 0;
    for (int i = 0; i < set->count; i++)
        passed += verdict_passes(set->tests[i]->report.verdict);
    return passed;
}

bool test_set_got_nowhere(const struct test_set *set)
{
    for (int i = 0; i < set->count; i++)
        if (!set->tests[i]->skipped && set->tests[i]->log->count > 0)
            return false;
    return test_set_count_passed(set) == 0;
}

/* The largest test speaks for a passing set, with the notes of the last that has any. */
static struct report summarize_passes(const struct test_set *set)
{
    struct report summary = set->tests[set->count - 1]->report;
    for (int i = set->count - 1; i >= 0 && !summary.note_count; i--) {
        const struct report *report = &set->tests[i]->report;
        summary.note_count = report->note_count;
        memcpy(summary.notes, report->notes, sizeof summary.notes);
    }
    return summary;
}

struct report test_set_summarize(const struct test_set *set)
{
    const struct test_run *failure = test_set_first_failure(set);
    struct report summary = failure ? failure->report : summarize_passes(set);
    for (int i = 0; i < set->count; i++)
        review_extend(&summary.review, &set->tests[i]->report.review);
    return summary;
}

void test_set_forget_excuses(struct test_set *set)
{
    for (int i = 0; i < set->count; i++)
        exit_verdict_forget_excuse(&set->tests[i]->report);
}
