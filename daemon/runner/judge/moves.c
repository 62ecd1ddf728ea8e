/*
 * One move says little about a notation, and a program must not pass by having each of its
 * outputs read in whatever way suits it. So each test is first read by itself, the one that shows
 * most is chosen to learn from, and the others are then judged again by its reading.
 */
#include "judge/moves.h"

#include "judge/diagnose.h"
#include "judge/fixed_size.h"

/* A solution of this length has used every peg in every role that a notation tells apart. */
enum { TELLING_MOVES = 7, WINDOW_MOVES = READING_WINDOW / 2 };

/* Moves beyond the optimum earn nothing: they may be one line repeated without end. */
static uint64_t information(const struct test_run *test)
{
    uint64_t moves =
        (uint64_t)count_min(count_min(test->log->count, test->report.optimum.moves), WINDOW_MOVES);
    bool solved = verdict_is_solved(test->text_verdict);
    return 2 * (moves + (solved && moves >= TELLING_MOVES ? WINDOW_MOVES : 0)) + solved;
}

static int most_informative(const struct test_set *set)
{
    int best = 0;
    for (int i = 1; i < set->count; i++)
        if (information(set->tests[i]) >= information(set->tests[best]))
            best = i;
    return best;
}

static struct reading *learn(const struct test_run *test, const struct plan *plan)
{
    const struct execution *execution = &test->execution;
    if (!execution->opening.length)
        return NULL;
    return reading_learn(&execution->given, &plan->reader, execution->opening.data,
                         execution->opening.length, !execution->overflowed);
}

static bool reads_more(const struct test_run *test, const struct test_run *sample,
                       struct test_context *context)
{
    struct reading *reading = learn(sample, context->plan);
    if (!reading)
        return false;
    struct test_run *again = test_run_again(
        context, test, &(struct judge_options){test->execution.given, .reading = reading});
    bool more = again->log->count > test->log->count && again->text_verdict != VERDICT_UNREADABLE;
    test_run_free(again);
    reading_free(reading);
    return more;
}

/* Wrong moves can mislead, as when all go to one peg. A small right answer may then do better. */
static int choose_sample(const struct test_set *set, struct test_context *context)
{
    int best = most_informative(set);
    const struct test_run *test = set->tests[best];
    if (verdict_is_solved(test->text_verdict) || test_run_passed_limit(test))
        return best;
    for (int i = set->count - 1; i >= 0; i--)
        if (verdict_is_solved(set->tests[i]->text_verdict))
            return reads_more(test, set->tests[i], context) ? i : best;
    return best;
}

static void settle_reading(struct test_set *set, struct test_context *context)
{
    int sample = choose_sample(set, context);
    set->reading = learn(set->tests[sample], context->plan);
    for (int i = 0; set->reading && i < set->count; i++) {
        struct test_run *first = set->tests[i];
        if (i == sample || (first->execution.overflowed && test_run_passed_limit(first)))
            continue;
        struct judge_options options = {first->execution.given, .reading = set->reading};
        set->tests[i] = test_run_again(context, first, &options);
        test_run_free(first);
    }
}

/* No larger test could show more than a solution that fills the window. */
static bool is_conclusive(const struct test_run *test)
{
    return test->execution.overflowed && verdict_is_solved(test->text_verdict) &&
           test->report.moves >= TELLING_MOVES;
}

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
    for (int i = 0; context->prompts_last && i < set->count; i++) {
        struct test_run *first = set->tests[i];
        if (!lacked_input(first) || first->report.verdict != VERDICT_CRASHED)
            continue;
        struct judge_options options = {first->execution.given, .reading = set->reading};
        set->tests[i] = test_run_again(context, first, &options);
        test_run_free(first);
    }
}

static void run_tests(struct test_set *set, struct test_context *context)
{
    for (bool more = true; more && !context->broken;) {
        more = test_set_run_next(set, context);
        if (!set->reading && set->count > 1 && (!more || is_conclusive(set->tests[set->count - 1])))
            settle_reading(set, context);
    }
    excuse_last_prompt(set, context);
}

static bool may_pass_to_any(const struct test_run *test)
{
    const struct report *report = &test->report;
    return !report->puzzle.any_goal && test->read_all && !test_run_passed_limit(test) &&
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

static void judge_as_tested(struct group_result *result, struct test_context *context)
{
    diagnose_tests(&result->set, context->program);
    result->report = test_set_summarize(&result->set);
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
    if (right)
        result->passed = any_size ? result->total : test_set_count_passed(&result->set);
    test_set_deinit(&result->set);
    result->set = (struct test_set){.count = 1, .tests = {own}};
    diagnose_tests(&result->set, context->program);
    result->report = fixed_size_report(own, any_size);
    result->fixed_size = own->report.puzzle.disks;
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
