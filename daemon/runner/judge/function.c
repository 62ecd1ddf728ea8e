#include "judge/function.h"

#include <string.h>

#include "base/text.h"
#include "judge/small_run.h"
#include "puzzle/advice.h"

static bool has_diagnosis(const struct group_result *result, enum mistake mistake)
{
    const char *code = result->report.diagnosis_code;
    return code && strcmp(code, mistake_code(mistake)) == 0;
}

static bool shows_no_answer(const struct group_result *result)
{
    return result->report.verdict == VERDICT_UNREADABLE ||
           !test_set_largest_run(&result->set)->log->count ||
           has_diagnosis(result, MISTAKE_ASKS_FOR_MORE);
}

/* In a language with a main, even an empty one is a program. */
static bool only_sets_up(const struct group_result *result, const struct recipe *recipe)
{
    const struct execution *run = &test_set_largest_run(&result->set)->execution;
    enum verdict verdict = result->report.verdict;
    return !recipe_value(recipe, RECIPE_NO_MAIN) && !recipe_value(recipe, RECIPE_ENTRY_REQUIRED) &&
           (verdict == VERDICT_UNREADABLE || verdict == VERDICT_WRONG_ANSWER) &&
           !run->opening.length && !run->took_input;
}

/*
 * A program whose own moves are wrong has answered the question, whatever its function does. One
 * that seems to start on the wrong peg may only have names that we have put in the wrong order.
 */
static bool calls_for_leniency(const struct group_result *result)
{
    if (shows_no_answer(result) || has_diagnosis(result, MISTAKE_STARTING_PEGS))
        return !verdict_passes(result->report.verdict);
    return result->fixed_size && (verdict_passes(result->report.verdict) ||
                                  test_run_exceeded_limit(result->set.tests[0]));
}

static bool is_worth_advice(const struct group_result *result)
{
    enum verdict verdict = result->report.verdict;
    return !verdict_passes(verdict) && !result->accepted_by.any_size &&
           !result->accepted_by.to_any && !result->solver_is_wrong &&
           (shows_no_answer(result) || verdict == VERDICT_UNFINISHED || verdict == VERDICT_CRASHED);
}

enum function_reason function_find_reason(const struct group_result *of_program,
                                          const struct program *program, const struct plan *plan)
{
    const struct report *report = &of_program->report;
    bool may_call = plan->call_mode != CALL_NO;
    if (!program->recipe || !recipe_can_call(program->recipe) || program->has_driver ||
        plan->cases || report->verdict == VERDICT_JUDGE_ERROR ||
        report->verdict == VERDICT_UNSUPPORTED)
        return FUNCTION_NOT_WANTED;
    if (!program->has_entry && test_set_got_nowhere(&of_program->set))
        return may_call ? FUNCTION_NO_PROGRAM : FUNCTION_ADVICE;
    if (!of_program->set.count)
        return FUNCTION_NOT_WANTED;
    if (may_call && plan->lenient && calls_for_leniency(of_program))
        return FUNCTION_LENIENT;
    if (may_call && only_sets_up(of_program, program->recipe))
        return FUNCTION_IF_UNUSED;
    return is_worth_advice(of_program) ? FUNCTION_ADVICE : FUNCTION_NOT_WANTED;
}

/* Otherwise it may be our call that is wrong, as when main must first set something up. */
static bool agrees_at_size(const struct group_result *of_function, int disks)
{
    for (int i = 0; i < of_function->set.count; i++)
        if (of_function->set.tests[i]->execution.given.disks == disks)
            return verdict_passes(of_function->set.tests[i]->report.verdict);
    return false;
}

static bool says_more(const struct group_result *of_function, const struct group_result *of_program)
{
    enum verdict verdict = of_function->report.verdict;
    if (verdict_passes(verdict))
        return true;
    if (verdict_passes(of_program->report.verdict))
        return agrees_at_size(of_function, of_program->fixed_size);
    if (has_diagnosis(of_function, MISTAKE_NO_FUNCTION))
        return false;
    return verdict == VERDICT_UNSUPPORTED || verdict == VERDICT_JUDGE_ERROR ||
           !test_set_got_nowhere(&of_function->set);
}

static void advise(struct group_result *result, const struct group_result *of_function)
{
    struct report *report = &result->report;
    char message[REPORT_TEXT_SIZE];
    bool is_sentence = text_ends_with(report->message, ".");
    result->accepted_by.call = true;
    text_format(message, sizeof message, "%s%s function is right when it is called as %s%s",
                report->message, is_sentence ? " The" : "; the", of_function->called.example,
                is_sentence ? "." : "");
    memcpy(report->message, message, sizeof message);
    if (result->set.count)
        report_add_note(report,
                        "The function is right when it is called as %s. The mistake is in the rest "
                        "of the program.",
                        of_function->called.example);
}

static bool takes_over(struct group_result *result, struct group_result *of_function,
                       enum function_reason reason)
{
    if (reason == FUNCTION_NO_PROGRAM)
        return !has_diagnosis(of_function, MISTAKE_NO_FUNCTION);
    if (reason == FUNCTION_IF_UNUSED && of_function->called.answer && !of_function->called.is_used)
        return true;
    if (reason != FUNCTION_LENIENT) {
        if (verdict_passes(of_function->report.verdict))
            advise(result, of_function);
        return false;
    }
    bool counts = says_more(of_function, result);
    if (counts && of_function->called.answer)
        review_add(&of_function->report.review, REVIEW_CALLED,
                   "The program %s, so its function was judged: %s.",
                   result->fixed_size ? "ignores its input" : "shows no answer that can be read",
                   of_function->called.example);
    else if (!counts && !test_set_got_nowhere(&of_function->set))
        review_add(&result->report.review, REVIEW_CALLED,
                   "The program is right at its own size, but the call %s is not.",
                   of_function->called.example);
    return counts;
}

bool function_weigh(struct group_result *result, struct group_result *of_function,
                    enum function_reason reason)
{
    bool counts = takes_over(result, of_function, reason);
    group_result_deinit(counts ? result : of_function);
    if (counts)
        *result = *of_function;
    return counts;
}

/* That one run stands in for the plan's tests, none of which earns anything. */
static void fail_for_other_pegs(struct group_result *result, struct test_run *test,
                                const struct call *call)
{
    result->called = call_describe(call, &test->execution.given);
    mistake_report(MISTAKE_IGNORES_PEGS, (const char *[]){result->called.example}, &test->report);
    test_set_deinit(&result->set);
    result->set = (struct test_set){.count = 1, .tests = {test}};
    result->report = test->report;
    result->passed = 0;
}

static void refuse_if_not_called(struct group_result *result, const struct call *call)
{
    struct test_run *failure = test_set_first_failure(&result->set);
    const char *reason = failure ? small_run_failure_to_call(failure) : NULL;
    if (!reason)
        return;
    struct refusal refusal;
    refusal_not_called(&refusal, call->function->name, reason);
    group_result_deinit(result);
    *result = group_refuse(&refusal, result->total);
}

static struct puzzle choose_example(const struct test_set *set, const struct plan *plan)
{
    const struct test_run *failure = test_set_first_failure(set);
    if (!plan_asks_for_value(plan))
        return call_small_puzzle(plan, DEFAULT_DISKS);
    return failure ? failure->execution.given : *plan_last_puzzle(plan);
}

void function_conclude(struct group_result *result, struct test_context *context)
{
    const struct call *call = context->call;
    struct puzzle example = choose_example(&result->set, context->plan);
    result->called = call_describe(call, &example);
    if (context->plan->place != ANSWER_ANYWHERE && test_set_got_nowhere(&result->set))
        report_add_note(&result->report, "%s", plan_place_demand(context->plan));
    struct test_run *other = NULL;
    if (!plan_asks_for_value(context->plan) && verdict_is_solved(result->report.verdict))
        other = small_run_other_pegs(&result->set, context);
    if (other)
        fail_for_other_pegs(result, other, call);
    refuse_if_not_called(result, call);
}

/* A right function also crashes, never ends or shows nothing, if it gets the wrong arguments. */
static bool may_be_wrong_call(const struct group_result *result)
{
    enum verdict verdict = result->report.verdict;
    if ((verdict != VERDICT_CRASHED && verdict != VERDICT_UNREADABLE) ||
        !test_set_got_nowhere(&result->set) || result->solver_is_wrong)
        return false;
    if (has_diagnosis(result, MISTAKE_CRASH)) /* no argument can make a name unknown */
        return !text_ends_with(result->report.message, " is not defined");
    return !result->report.diagnosis_code || has_diagnosis(result, MISTAKE_ENDLESS);
}

void function_review_call(struct group_result *result, const struct plan *plan)
{
    if (plan->call_mode != CALL_SIGNATURE && may_be_wrong_call(result))
        review_add(&result->report.review, REVIEW_CALLED,
                   "The judge guessed the call %s, which gave no answer. The function may need "
                   "other arguments" ADVICE_ARGUMENTS ".",
                   result->called.example);
}
