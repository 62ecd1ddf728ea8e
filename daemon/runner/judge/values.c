#include "judge/values.h"

#include <assert.h>

#include "base/memory.h"
#include "exercise/value_exercise.h"
#include "judge/exit_verdict.h"
#include "judge/value_mistake.h"

/* In the usual puzzle these differ in every value that can be asked for. */
static const struct {
    int disks;
    uint64_t step;
} extra_tests[] = {{4, 10}, {6, 8}, {7, 22}};

/* The runs from which a place is learnt. */
struct known_runs {
    size_t count;
    struct question questions[MAX_TESTS + LENGTH_OF(extra_tests)];
    struct value_output outputs[MAX_TESTS + LENGTH_OF(extra_tests)];
    struct test_run *extras[LENGTH_OF(extra_tests)];
};

static void known_runs_deinit(struct known_runs *runs)
{
    for (size_t i = 0; i < runs->count; i++)
        question_deinit(&runs->questions[i]);
    for (size_t i = 0; i < LENGTH_OF(extra_tests); i++)
        test_run_free(runs->extras[i]);
}

static void add_run(struct known_runs *runs, const struct test_run *run, bool is_unscored,
                    struct test_context *context)
{
    const struct execution *execution = &run->execution;
    if (run->skipped || execution->overflowed || !exit_verdict_finished(execution))
        return;
    struct question *question = &runs->questions[runs->count];
    struct value_output *output = &runs->outputs[runs->count++];
    value_exercise_ask(question, context->plan, &execution->given,
                       test_context_search(context, &execution->given));
    *output = question_with_output(question, slice_of_buffer(&execution->opening));
    output->is_unscored = is_unscored;
}

/* A position keeps its size, and one of its largest disks starts on the next peg. */
static struct puzzle make_extra(const struct puzzle *tested, size_t index)
{
    struct puzzle extra = *tested;
    int disk = tested->disks - (int)index;
    assert(disk <= MAX_DISKS);
    if (puzzle_is_resizable(tested)) {
        extra = puzzle_resized(tested, extra_tests[index].disks);
    } else if (disk >= 1) {
        int peg = board_peg_of(&extra.start, disk);
        extra.start.pegs[peg] ^= board_disk_bit(disk);
        extra.start.pegs[(peg + 1) % extra.pegs] |= board_disk_bit(disk);
    }
    extra.step = tested->step ? extra_tests[index].step : 0;
    extra.case_number = tested->case_number ? 1 : 0;
    return extra;
}

static bool is_told_more(const struct plan *plan)
{
    return plan->expect && placeholder_kinds(plan->expect) & PLACEHOLDER_ANSWERS &&
           (!plan->input || placeholder_kinds(plan->input) ||
            (plan->args && placeholder_kinds(plan->args)));
}

/* They show which values vary, where the tests are too few or too much alike. */
static void add_extra_runs(struct known_runs *runs, struct test_context *context)
{
    const struct plan *plan = context->plan;
    struct error unused;
    for (size_t i = 0; i < LENGTH_OF(extra_tests) && !context->broken; i++) {
        struct puzzle puzzle = make_extra(plan_last_puzzle(plan), i);
        if (!value_exercise_is_defined(plan, &puzzle, &unused))
            continue;
        runs->extras[i] = test_run_new(context, &puzzle, &(struct judge_options){puzzle});
        add_run(runs, runs->extras[i], true, context);
    }
}

static void learn_place(const struct test_set *set, struct test_context *context)
{
    SCOPED(known_runs) runs = {0};
    struct value_place place;
    for (int i = 0; i < set->count; i++)
        add_run(&runs, set->tests[i], false, context);
    value_read_learn(runs.outputs, runs.count, &place);
    if (place.is_doubtful && is_told_more(context->plan)) {
        add_extra_runs(&runs, context);
        value_read_learn(runs.outputs, runs.count, &place);
    }
    context->place = place;
}

void values_judge(struct group_result *result, struct test_context *context)
{
    for (bool more = true; more;)
        more = test_set_run_next(&result->set, context) && !context->broken;
    learn_place(&result->set, context);
    for (int i = 0; i < result->set.count; i++)
        if (!test_run_exceeded_limit(result->set.tests[i]))
            test_set_judge_again(&result->set, i, context);
    value_mistake_diagnose(&result->set, context);
    result->report = test_set_summarize(&result->set);
    result->passed = test_set_count_passed(&result->set);
    test_set_skip_rest(&result->set, context->plan);
}
