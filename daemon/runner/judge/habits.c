/*
 * The way to run a program is chosen by whether it shows an answer at all, and never by whether
 * that answer is right. It is chosen once, so a program cannot pass each test in another way.
 */
#include "judge/habits.h"

#include "base/memory.h"

static bool shows_answer(const struct test_run *test)
{
    return test->log->count || test->report.found[0] || verdict_passes(test->text_verdict);
}

static bool ended_well(const struct test_run *test)
{
    const struct execution *execution = &test->execution;
    return execution->end.cause == END_EXITED && !execution->end.code && !execution->symptom;
}

/* What one disk takes may be too little to read, until the notation is learnt from more. */
static bool gets_further(const struct test_run *test, const struct test_run *first)
{
    return shows_answer(test) ||
           (ended_well(test) && test->execution.opening.length && !ended_well(first));
}

static struct test_run *run_with(struct test_context *context, struct habits habits,
                                 const struct judge_options *options)
{
    struct habits usual = *context->habits;
    *context->habits = habits;
    struct test_run *test = test_run_new(context, &options->puzzle, options);
    *context->habits = usual;
    return test;
}

/* Or else the program does use its argument, and has a size of its own only for want of one. */
static bool fails_with_largest_too(struct test_context *context)
{
    const struct puzzle *largest = &context->plan->puzzles[context->plan->test_count - 1];
    struct test_run *test = test_run_new(context, largest, &(struct judge_options){*largest});
    bool fails = !shows_answer(test) && !ended_well(test);
    test_run_free(test);
    return fails;
}

static bool is_better(struct habits habits, const struct test_run *test,
                      const struct test_run *first, struct test_context *context)
{
    if (habits.writes_file && !test->execution.opening.length)
        return false;
    if (!habits.refuses_arguments)
        return gets_further(test, first) ||
               (habits.writes_file && !first->execution.opening.length);
    if (test->execution.took_input)
        return !first->execution.took_input || gets_further(test, first);
    return gets_further(test, first) && fails_with_largest_too(context);
}

static bool is_worth_trying(struct habits habits, const struct test_run *first,
                            const struct test_context *context)
{
    const struct plan *plan = context->plan;
    bool was_our_choice = !plan->args && !plan->cases;
    return (!habits.writes_file || context->program->output_file[0]) &&
           (!habits.keeps_own_file || context->program->input_file[0]) &&
           (!habits.refuses_arguments || (was_our_choice && !test_run_passed_limit(first)));
}

struct test_run *habits_run(struct test_context *context, const struct judge_options *options)
{
    static const struct habits others[] = {
        {.writes_file = true},
        {.writes_file = true, .refuses_arguments = true},
        {.refuses_arguments = true},
        {.keeps_own_file = true},
    };
    struct test_run *first = test_run_new(context, &options->puzzle, options);
    if (!context->habits || context->habits->is_known)
        return first;
    struct test_run *chosen = shows_answer(first) ? first : NULL;
    for (size_t i = 0; !chosen && i < LENGTH_OF(others); i++) {
        if (!is_worth_trying(others[i], first, context))
            continue;
        struct test_run *test = run_with(context, others[i], options);
        if (is_better(others[i], test, first, context)) {
            *context->habits = others[i];
            chosen = test;
        }
        test_run_free(chosen ? first : test);
    }
    context->habits->is_known = true;
    return chosen ? chosen : first;
}

void habits_learn(struct test_context *context)
{
    if (context->habits && !context->habits->is_known && context->program->output_file[0])
        test_run_free(habits_run(context, &(struct judge_options){context->plan->puzzles[0]}));
}

static bool has_moves_in_stderr(const struct test_run *test, struct test_context *context)
{
    const struct execution *original = &test->execution;
    if (!report_has_reason(&test->report, "no-moves") || !original->errors.length)
        return false;
    struct execution execution = *original;
    execution.share = (struct share){.answer = {original->errors.data, original->errors.length}};
    struct test_run *read =
        test_run_of_case(context, &execution, &(struct judge_options){original->given});
    bool found = read->log->count > 0;
    test_run_free(read);
    return found;
}

void habits_explain_stderr(const struct test_set *set, struct test_context *context)
{
    struct test_run *failure = test_set_first_failure(set);
    if (failure && report_has_reason(&failure->report, "no-moves") &&
        has_moves_in_stderr(test_set_largest_run(set), context))
        report_overrule(&failure->report, VERDICT_UNREADABLE, "no-moves",
                        "Your program printed its moves to stderr. They must go to stdout.");
}
