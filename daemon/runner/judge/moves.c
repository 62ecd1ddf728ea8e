#include "judge/moves.h"

#include "base/text.h"
#include "judge/fixed_size.h"
#include "judge/learn.h"
#include "judge/move_mistake.h"
#include "judge/run_mode.h"

static bool lacked_input(const struct test_run *test)
{
    return test->read_all && test->execution.symptom == SYMPTOM_END_OF_INPUT;
}

/*
 * A pause between moves stops a program after the same few moves, whatever the size. A last "press
 * Enter" comes after a whole answer, or after more moves when there are more disks.
 */
static bool prompts_last(const struct test_set *set)
{
    enum { MOST_MOVES_BEFORE_PAUSE = 2 };
    uint64_t earlier = 0;
    for (int i = 0; i < set->count; i++) {
        const struct test_run *test = set->tests[i];
        uint64_t count = test->log->count;
        if (!lacked_input(test))
            continue;
        if (count > MOST_MOVES_BEFORE_PAUSE &&
            (count >= test->report.optimum.moves || (earlier && count > earlier)))
            return true;
        earlier = count;
    }
    return false;
}

/* Otherwise the prompt would be blamed, and would hide what is wrong with the moves. */
static void excuse_last_prompt(struct test_set *set, struct test_context *context)
{
    context->prompts_last = prompts_last(set);
    for (int i = 0; context->prompts_last && i < set->count; i++)
        if (lacked_input(set->tests[i]) && set->tests[i]->report.verdict == VERDICT_CRASHED)
            test_set_judge_again(set, i, context);
}

static void run_tests(struct test_set *set, struct test_context *context)
{
    for (bool more = true; more && !context->broken;) {
        more = test_set_run_next(set, context);
        bool is_last = !more || context->broken;
        if (!set->reading && (is_last || learn_is_conclusive(set->tests[set->count - 1])))
            learn_reading(set, context);
    }
    excuse_last_prompt(set, context);
}

static bool may_pass_to_any(const struct test_run *test)
{
    const struct report *report = &test->report;
    return !report->puzzle.any_goal && test->read_all && !test_run_exceeded_limit(test) &&
           report->verdict != VERDICT_ILLEGAL && board_tower_peg(&report->position) >= 0 &&
           !board_equal(&report->position, &report->puzzle.start);
}

/* True if every test would pass with a tower on any other peg for its goal. */
static bool passes_to_any(const struct test_set *set, struct test_context *context)
{
    bool passes = true;
    for (int i = 0; passes && i < set->count; i++)
        passes = may_pass_to_any(set->tests[i]);
    for (int i = 0; passes && i < set->count; i++) {
        struct judge_options options = {set->tests[i]->report.puzzle, .reading = set->reading};
        options.puzzle.any_goal = true;
        options.puzzle.goal = (struct board){0};
        struct test_run *test = test_run_again(context, set->tests[i], &options);
        passes = verdict_passes(test->report.verdict);
        test_run_free(test);
    }
    return passes;
}

/* The peg where a run that was free to choose has put its tower, or -1. */
static int chosen_goal(const struct test_run *run)
{
    const struct report *report = &run->report;
    bool chose = report->puzzle.any_goal && board_tower_peg(&report->puzzle.start) >= 0 &&
                 verdict_is_solved(report->verdict);
    return chose ? board_tower_peg(&report->position) : -1;
}

/* As from a loop that forgets that the smallest disk goes the other way for an even size. */
static void note_varying_goal(const struct test_set *set, struct report *report)
{
    const struct test_run *first = set->tests[0], *run;
    int goal = chosen_goal(first), disks = first->report.puzzle.disks;
    for (int i = 1; goal >= 0 && (run = test_set_known_run(set, i)); i++)
        if (chosen_goal(run) >= 0 && chosen_goal(run) != goal)
            review_add(&report->review, REVIEW_GOAL_VARIES,
                       "The tower ends on peg %c with %d disk%s, but on peg %c with %d.",
                       'A' + goal, disks, text_plural((uint64_t)disks), 'A' + chosen_goal(run),
                       run->report.puzzle.disks);
}

static void judge_as_tested(struct group_result *result, struct test_context *context)
{
    move_mistake_diagnose(&result->set, context);
    run_mode_explain_stderr(&result->set, context);
    result->report = test_set_summarize(&result->set);
    if (!context->plan->scrambled)
        note_varying_goal(&result->set, &result->report);
    result->passed = test_set_count_passed(&result->set);
    result->accepted_by.to_any =
        !verdict_passes(result->report.verdict) && passes_to_any(&result->set, context);
    test_set_skip_rest(&result->set, context->plan);
}

/* The one test at the program's own size stands in for the plan's tests. */
static void judge_at_own_size(struct group_result *result, struct test_run *own,
                              struct test_context *context)
{
    bool any_size = context->plan->any_size, right = verdict_passes(own->report.verdict);
    enum stored_answer stored = stored_answer_detect(context->program, own);
    if (right)
        result->passed =
            any_size && stored != STORED_YES ? result->total : test_set_count_passed(&result->set);
    test_set_deinit(&result->set);
    result->set = (struct test_set){.count = 1, .tests = {own}};
    move_mistake_diagnose(&result->set, context);
    result->report = fixed_size_report(own, any_size, stored);
    result->fixed_size = own->report.puzzle.disks;
    if (stored == STORED_YES)
        return;
    result->accepted_by.to_any = !right && passes_to_any(&result->set, context);
    result->accepted_by.any_size = !any_size && (right || result->accepted_by.to_any);
}

void moves_judge(struct group_result *result, struct test_context *context)
{
    run_tests(&result->set, context);
    struct test_run *own =
        test_set_first_failure(&result->set) ? fixed_size_judge(&result->set, context) : NULL;
    if (own)
        judge_at_own_size(result, own, context);
    else
        judge_as_tested(result, context);
}
