/*
 * Where one answer ends cannot in general be read from the text, least of all from a wrong one. But
 * the program can show it: given only the first cases, it stops there. Such shorter runs only say
 * where to cut. What is judged is the output of the run with every case, unless that run broke off.
 */
#include "judge/case_run.h"

#include <stdlib.h>

#include "base/memory.h"
#include "exercise/case_split.h"
#include "exercise/cases.h"
#include "exercise/value_exercise.h"
#include "judge/exit_verdict.h"

/* With so few cases, a run with none is made too: only it may show an answer too many. */
enum { FEW_CASES = 2 };

struct case_run {
    struct recording judged; /* of `answered` cases */
    struct recording broken; /* of one more, if that is not all */
    int answered;
    int count;
    size_t ends[MAX_TESTS + 1]; /* of the output for that many cases */
    struct slice extra;
};

static struct slice output_of(const struct recording *recording)
{
    return slice_of_buffer(&recording->output);
}

static struct recording record_cases(struct test_context *context, int count)
{
    const struct plan *plan = context->plan;
    return test_run_record(context, plan->puzzles, count, cases_output_limit(plan));
}

/* Any other ending comes after all that the program meant to print, and may be excused. */
static bool broke_off(const struct execution *execution, const struct program *program)
{
    return !exit_verdict_finished(execution) || exit_verdict_exceeded_limit(execution) ||
           execution->symptom == SYMPTOM_TOO_DEEP || execution->symptom == SYMPTOM_UNCAUGHT ||
           (program->is_driven && execution->end.code != 0);
}

/* A crash loses what was not flushed, so the output does not tell which case it came in. */
static void find_broken_case(struct case_run *run, struct test_context *context)
{
    run->broken = run->judged;
    run->judged = (struct recording){0};
    for (run->answered = 0; run->answered + 1 < run->count; run->answered++) {
        struct recording next = record_cases(context, run->answered + 1);
        bool broke = broke_off(&next.execution, context->program);
        recording_deinit(broke ? &run->broken : &run->judged);
        *(broke ? &run->broken : &run->judged) = next;
        if (broke)
            break;
    }
    run->count = run->answered + 1;
}

/* A template gives each case its lines. The teacher's program may put several cases on one. */
static void divide_by_expected(struct case_run *run, struct test_context *context)
{
    const struct plan *plan = context->plan;
    for (int i = 0; i + 1 < run->answered; i++) {
        SCOPED(question) question;
        value_exercise_ask(&question, plan, &plan->puzzles[i],
                           test_context_search(context, &plan->puzzles[i]));
        struct slice expected = slice_of_buffer(&question.expected);
        run->ends[i + 1] =
            case_split_by_model(output_of(&run->judged), run->ends[i], plan->expect, expected);
    }
}

static void divide_by_shorter_runs(struct case_run *run, struct test_context *context)
{
    struct slice output = output_of(&run->judged);
    for (int count = run->answered > FEW_CASES; count < run->answered; count++) {
        SCOPED(recording) shorter = record_cases(context, count);
        struct case_split_cut cut = case_split_compare(output, output_of(&shorter));
        if (count > 0)
            run->ends[count] = cut.end > run->ends[count - 1] ? cut.end : run->ends[count - 1];
        if (!run->extra.length && !broke_off(&shorter.execution, context->program))
            run->extra = case_split_find_extra(output, cut, run->answered);
    }
}

static void divide(struct case_run *run, struct test_context *context)
{
    const struct plan *plan = context->plan;
    struct slice output = output_of(&run->judged);
    if (plan->expect_from || (plan->expect && plan->reader.exact))
        divide_by_expected(run, context);
    else if (!slice_is_blank(output) && !case_split_by_lines(output, run->answered, run->ends + 1))
        divide_by_shorter_runs(run, context);
    run->ends[run->answered] = output.length;
}

struct case_run *case_run_new(struct test_context *context)
{
    struct case_run *run = memory_new(1, sizeof *run);
    run->answered = run->count = context->plan->test_count;
    run->judged = record_cases(context, run->count);
    if (broke_off(&run->judged.execution, context->program))
        find_broken_case(run, context);
    if (run->answered)
        divide(run, context);
    return run;
}

void case_run_free(struct case_run *run)
{
    if (!run)
        return;
    recording_deinit(&run->judged);
    recording_deinit(&run->broken);
    free(run);
}

int case_run_count(const struct case_run *run)
{
    return run->count;
}

static struct execution broken_case(const struct case_run *run)
{
    struct execution execution = run->broken.execution;
    struct slice output = output_of(&run->broken);
    size_t start = run->answered ? case_split_compare(output, output_of(&run->judged)).end : 0;
    execution.part.answer = (struct slice){output.bytes + start, output.length - start};
    return execution;
}

/* How the run ended is no concern of a case that the program went on from. */
static struct execution answered_case(const struct case_run *run, int index)
{
    struct execution execution = run->judged.execution;
    struct slice output = output_of(&run->judged);
    size_t start = run->ends[index], end = run->ends[index + 1];
    execution.part.answer = (struct slice){output.bytes + start, end - start};
    execution.part.is_missing =
        !slice_is_blank(output) &&
        slice_is_blank((struct slice){output.bytes + start, output.length - start});
    if (index + 1 == run->count) {
        execution.part.extra = run->extra;
    } else if (!slice_is_blank(execution.part.answer)) {
        execution.end.cause = END_EXITED;
        execution.end.code = 0;
        execution.symptom = SYMPTOM_NONE;
    }
    return execution;
}

struct test_run *case_run_judge(const struct case_run *run, int index,
                                const struct reading *reading, struct test_context *context)
{
    struct execution execution =
        index < run->answered ? answered_case(run, index) : broken_case(run);
    execution.given = context->plan->puzzles[index];
    return test_run_of_case(context, &execution,
                            &(struct judge_options){execution.given, .reading = reading});
}
