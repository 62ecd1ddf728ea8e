/*
 * The way to run a program is chosen by whether it shows an answer at all, and never by whether
 * that answer is right. It is chosen once, so a program cannot pass each test in another way.
 */
#include "judge/run_mode.h"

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

static struct test_run *run_with(struct test_context *context, struct run_mode mode,
                                 const struct judge_options *options)
{
    struct run_mode usual = *context->run_mode;
    *context->run_mode = mode;
    struct test_run *test = test_run_new(context, &options->puzzle, options);
    *context->run_mode = usual;
    return test;
}

/* Or else the program does use its argument, and has a size of its own only when it gets none. */
static bool fails_with_largest_too(struct test_context *context)
{
    const struct puzzle *largest = plan_last_puzzle(context->plan);
    struct test_run *test = test_run_new(context, largest, &(struct judge_options){*largest});
    bool fails = !shows_answer(test) && !ended_well(test);
    test_run_free(test);
    return fails;
}

static bool is_better(struct run_mode mode, const struct test_run *test,
                      const struct test_run *first, struct test_context *context)
{
    if (mode.writes_file && !test->execution.opening.length)
        return false;
    if (!mode.refuses_arguments)
        return gets_further(test, first) || (mode.writes_file && !first->execution.opening.length);
    if (test->execution.took_input)
        return !first->execution.took_input || gets_further(test, first);
    return gets_further(test, first) && fails_with_largest_too(context);
}

static bool is_worth_trying(struct run_mode mode, const struct test_run *first,
                            const struct test_context *context)
{
    const struct plan *plan = context->plan;
    bool was_our_choice = !plan->args && !plan->cases;
    return (!mode.writes_file || context->program->output_file[0]) &&
           (!mode.keeps_own_file || context->program->input_file[0]) &&
           (!mode.refuses_arguments || (was_our_choice && !test_run_exceeded_limit(first)));
}

struct test_run *run_mode_run_test(struct test_context *context,
                                   const struct judge_options *options)
{
    static const struct run_mode others[] = {
        {.writes_file = true},
        {.writes_file = true, .refuses_arguments = true},
        {.refuses_arguments = true},
        {.keeps_own_file = true},
    };
    struct test_run *first = test_run_new(context, &options->puzzle, options);
    if (!context->run_mode || context->run_mode->is_known)
        return first;
    struct test_run *chosen = shows_answer(first) ? first : NULL;
    for (size_t i = 0; !chosen && i < LENGTH_OF(others); i++) {
        if (!is_worth_trying(others[i], first, context))
            continue;
        struct test_run *test = run_with(context, others[i], options);
        if (is_better(others[i], test, first, context)) {
            *context->run_mode = others[i];
            chosen = test;
        }
        test_run_free(chosen ? first : test);
    }
    context->run_mode->is_known = true;
    return chosen ? chosen : first;
}

void run_mode_learn(struct test_context *context)
{
    if (context->run_mode && !context->run_mode->is_known && context->program->output_file[0])
        test_run_free(
            run_mode_run_test(context, &(struct judge_options){context->plan->puzzles[0]}));
}

static bool has_moves_in_stderr(const struct test_run *test, struct test_context *context)
{
    const struct execution *original = &test->execution;
    if (!report_has_reason(&test->report, "no-moves") || !original->errors.length)
        return false;
    struct execution execution = *original;
    execution.part = (struct case_part){.answer = slice_of_buffer(&original->errors)};
    struct test_run *read =
        test_run_of_case(context, &execution, &(struct judge_options){original->given});
    bool found = read->log->count > 0;
    test_run_free(read);
    return found;
}

void run_mode_explain_stderr(const struct test_set *set, struct test_context *context)
{
    struct test_run *failure = test_set_first_failure(set);
    if (failure && report_has_reason(&failure->report, "no-moves") &&
        has_moves_in_stderr(test_set_largest_run(set), context))
        report_overrule(&failure->report, VERDICT_UNREADABLE, "no-moves",
                        "Your program printed its moves to stderr. They must go to stdout.");
}
