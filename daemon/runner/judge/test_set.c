/*
 * One move says little about a notation, and a program must not pass by having each of its
 * outputs read in whatever way suits it. So each test is first read by itself, the one that shows
 * most is chosen to learn from, and the others are then judged again by its reading.
 */
#include "judge/test_set.h"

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

void test_set_init(struct test_set *set, struct test_context *context)
{
    *set = (struct test_set){0};
    bool stopped;
    do {
        const struct puzzle *puzzle = &context->plan->puzzles[set->count];
        struct judge_options options = {*puzzle, .reading = set->reading};
        struct test_run *test = set->tests[set->count++] = test_run_new(context, puzzle, &options);
        stopped = set->count == context->plan->test_count || test_run_passed_limit(test);
        if (!set->reading && set->count > 1 && (stopped || is_conclusive(test)))
            settle_reading(set, context);
    } while (!stopped && !context->broken);
    excuse_last_prompt(set, context);
}

void test_set_deinit(struct test_set *set)
{
    for (int i = 0; i < set->count; i++)
        test_run_free(set->tests[i]);
    reading_free(set->reading);
    *set = (struct test_set){0};
}

struct test_run *test_set_first_failure(const struct test_set *set)
{
    for (int i = 0; i < set->count; i++)
        if (!verdict_passes(set->tests[i]->report.verdict))
            return set->tests[i];
    return NULL;
}

static bool may_pass_to_any(const struct test_run *test)
{
    const struct report *report = &test->report;
    return !report->puzzle.any_goal && test->read_all && !test_run_passed_limit(test) &&
           report->verdict != VERDICT_ILLEGAL && board_tower_peg(&report->position) >= 0 &&
           !board_equal(&report->position, &report->puzzle.start);
}

bool test_set_passes_to_any(const struct test_set *set, struct test_context *context)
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
