/*
 * Counting calls cannot tell a solver that collects moves from one whose work is thrown away. So
 * the program is run once more under its language's probe, which cuts every recursion short. If the
 * answer stays the same, recursion did not make it.
 */
#include "judge/recursion.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "exercise/exercise.h"
#include "program/recursion_probe.h"

enum {
    BEST_SIZE = 6, /* with fewer disks, a helper makes about as many calls as a solver */
    SIZE_MARGIN = 2,
    FEWEST_MOVES = 7, /* a recursive solver may answer a smaller puzzle from its base cases */
    FEWEST_DISKS = 3, /* the same, for a value */
    MOST_STEPS = 3,   /* that are probed */
    MOST_VALUE_CALLS = 1000,
    PROBE_MS = 1000, /* on top of the plan's limits */
};

/* One run with the probe, and the same without. */
struct run_pair {
    const struct test_run *plain;
    struct test_run *probed;
    struct recursion_cuts cuts;
    struct recursion_counts counts;
    bool reported;
    uint64_t solver_calls; /* see struct exercise */
};

static int disks_of(const struct test_run *test)
{
    return test->report.puzzle.disks;
}

static bool has_answer(const struct test_run *test)
{
    return !test->skipped && test->read_all &&
           (test->log->count > 0 || verdict_passes(test->report.verdict));
}

/* Of two that are as near to the best size, the smaller. */
static const struct test_run *choose_test(const struct test_set *set)
{
    const struct test_run *best = NULL;
    for (int i = 0; i < set->count; i++)
        if (has_answer(set->tests[i]) &&
            (!best || abs(disks_of(set->tests[i]) - BEST_SIZE) < abs(disks_of(best) - BEST_SIZE)))
            best = set->tests[i];
    return best;
}

/* A run at the best size, where no test is near it and the program solves that too. Or NULL. */
static struct test_run *run_best_size(const struct group_result *result,
                                      const struct test_run *nearest, struct test_context *context)
{
    int off = disks_of(nearest) - BEST_SIZE;
    if (result->fixed_size || (off > -SIZE_MARGIN && off <= SIZE_MARGIN) ||
        !puzzle_is_resizable(&nearest->execution.given) ||
        !verdict_is_solved(nearest->text_verdict))
        return NULL;
    struct puzzle puzzle = puzzle_resized(&nearest->execution.given, BEST_SIZE);
    struct test_run *test = test_run_new(
        context, &puzzle, &(struct judge_options){puzzle, .reading = result->set.reading});
    if (has_answer(test) && verdict_is_solved(test->text_verdict))
        return test;
    test_run_free(test);
    return NULL;
}

static uint64_t optimum_of(const struct test_run *test)
{
    return (uint64_t)count_min(test->report.optimum.moves, UINT32_MAX);
}

/*
 * The first cut takes one disk from the deepest call, so that a solver begins with another move.
 * A recursion that goes on much longer has no number that the probe could cut, and is stopped
 * before a whole solver would end.
 */
static struct recursion_cuts choose_cuts(const struct test_run *plain)
{
    uint64_t disks = (uint64_t)disks_of(plain), optimum = optimum_of(plain);
    uint64_t whole = (optimum > FEWEST_MOVES ? optimum : FEWEST_MOVES) - 1;
    return (struct recursion_cuts){.cut_after = disks > 3 ? disks - 3 : 0,
                                   .stop_after = (uint64_t)count_min(5 * disks, whole - 1)};
}

static void run_probe(struct run_pair *pair, const struct reading *reading,
                      struct test_context *context, const struct recursion_probe *probe)
{
    struct buffer report = {0};
    const struct program *program = context->program;
    context->program = &probe->program;
    context->probe_report = &report;
    struct judge_options options = {pair->plain->report.puzzle, .reading = reading};
    pair->probed = test_run_new(context, &pair->plain->execution.given, &options);
    pair->reported = !context->broken && recursion_probe_read(&report, &pair->counts);
    context->probe_report = NULL;
    context->program = program;
    buffer_deinit(&report);
}

static void run_with_probe(struct run_pair *pair, const struct test_set *set,
                           struct test_context *context)
{
    struct recursion_probe probe;
    if (recursion_probe_init(&probe, context->program, context->sandbox, pair->cuts))
        run_probe(pair, set->reading, context, &probe);
    recursion_probe_deinit(&probe);
}

static bool is_same_answer(const struct run_pair *pair)
{
    const struct test_run *plain = pair->plain, *probed = pair->probed;
    return probed->log->count == plain->log->count && probed->digest == plain->digest &&
           probed->text_verdict == plain->text_verdict;
}

/* As from a loop whose bound was worked out by recursion. */
static bool only_ends_early(const struct run_pair *pair)
{
    enum { FEWEST_ALIKE = 3 };
    const struct move_log *plain = pair->plain->log, *probed = pair->probed->log;
    return probed->count >= FEWEST_ALIKE && probed->count < plain->count &&
           probed->count <= MOVE_LOG_OPENING_MOVES && pair->probed->read_all &&
           move_log_opens_alike(probed, plain);
}

/* A helper may be called for each move. A solver is called once, or once for each disk. */
static bool is_called_for_each_move(const struct run_pair *pair)
{
    return pair->counts.recursions > (uint64_t)disks_of(pair->plain) &&
           pair->counts.longest < pair->solver_calls;
}

/* One chain of calls as deep as the tower, with nothing to cut, may have made the answer. */
static enum recursion decide_unchanged(const struct run_pair *pair)
{
    const struct recursion_counts *counts = &pair->counts;
    bool escaped = !counts->cuts && counts->longest + 1 >= (uint64_t)disks_of(pair->plain) &&
                   counts->longest <= pair->cuts.stop_after && !is_called_for_each_move(pair);
    return escaped || optimum_of(pair->plain) < FEWEST_MOVES ? RECURSION_UNKNOWN : RECURSION_NO;
}

/*
 * A cut may crash a solver whose work would not have been used. A driver's failed check is no
 * crash.
 */
static bool crashed_without_answer(const struct run_pair *pair)
{
    const struct test_run *probed = pair->probed;
    return probed->execution.end.code != 0 && !pair->plain->execution.end.code &&
           !probed->log->count && probed->report.verdict != VERDICT_WRONG_ANSWER;
}

static enum recursion decide_changed(const struct run_pair *pair)
{
    const struct test_run *probed = pair->probed;
    if (!pair->counts.cuts || crashed_without_answer(pair))
        return RECURSION_UNKNOWN;
    /* Under other rules, or from a wrong solver, a shorter answer may begin the longer one. */
    if (only_ends_early(pair))
        return puzzle_is_classic(&probed->report.puzzle) &&
                       verdict_is_solved(pair->plain->text_verdict)
                   ? RECURSION_NO
                   : RECURSION_UNKNOWN;
    if (is_called_for_each_move(pair))
        return RECURSION_UNKNOWN;
    bool shorter = probed->log->count < pair->plain->log->count;
    return shorter || pair->counts.longest >= pair->solver_calls ? RECURSION_YES
                                                                 : RECURSION_UNKNOWN;
}

static enum recursion decide(const struct run_pair *pair)
{
    if (!pair->reported || test_run_exceeded_limit(pair->probed))
        return RECURSION_UNKNOWN;
    if (is_same_answer(pair))
        return decide_unchanged(pair);
    if (pair->counts.longest > pair->cuts.stop_after) /* was it making moves when it stopped? */
        return pair->probed->log->count > 1 ? RECURSION_YES : RECURSION_UNKNOWN;
    return decide_changed(pair);
}

static enum recursion measure_moves(const struct group_result *result, struct test_context *context)
{
    const struct test_run *nearest = choose_test(&result->set);
    if (!nearest)
        return RECURSION_UNKNOWN;
    struct test_run *resized = run_best_size(result, nearest, context);
    struct run_pair pair = {.plain = resized ? resized : nearest};
    pair.cuts = choose_cuts(pair.plain);
    pair.solver_calls = context->plan->exercise->recursive_calls(&pair.plain->report.puzzle);
    run_with_probe(&pair, &result->set, context);
    enum recursion found = decide(&pair);
    test_run_free(pair.probed);
    test_run_free(resized);
    return found;
}

/* Values. One chain of calls is enough to make one, so the very first deeper call is cut. */

static bool has_value(const struct test_run *test)
{
    return !test->skipped && test->read_all && test->execution.opening.length;
}

/* A right answer comes first, since only there can we tell the value from the text around it. */
static int merit_for_value(const struct test_run *test)
{
    return 4 * MAX_DISKS * (disks_of(test) >= FEWEST_DISKS) +
           2 * MAX_DISKS * verdict_passes(test->report.verdict) - abs(disks_of(test) - BEST_SIZE);
}

/* The best test of the largest step that is below `above`'s; or NULL. */
static const struct test_run *choose_value_test(const struct test_set *set,
                                                const struct test_run *above)
{
    const struct test_run *best = NULL;
    for (int i = 0; i < set->count; i++) {
        const struct test_run *test = set->tests[i];
        uint64_t step = test->execution.given.step;
        if (!has_value(test) || (above && step >= above->execution.given.step))
            continue;
        if (!best || step > best->execution.given.step ||
            (step == best->execution.given.step && merit_for_value(test) > merit_for_value(best)))
            best = test;
    }
    return best;
}

static bool is_same_value(const struct run_pair *pair)
{
    struct slice plain = slice_of_buffer(&pair->plain->execution.opening);
    struct slice probed = slice_of_buffer(&pair->probed->execution.opening);
    if (verdict_passes(pair->plain->text_verdict) && verdict_passes(pair->probed->text_verdict))
        return true;
    return slice_equal(plain, probed);
}

/* A disk or a peg has few values, so it may stay the same by chance. */
static enum recursion decide_value(const struct run_pair *pair)
{
    const struct recursion_counts *counts = &pair->counts;
    if (!pair->reported || test_run_exceeded_limit(pair->probed) ||
        counts->longest > pair->cuts.stop_after || crashed_without_answer(pair))
        return RECURSION_UNKNOWN;
    if (!is_same_value(pair))
        return counts->cuts ? RECURSION_YES : RECURSION_UNKNOWN;
    bool was_thrown_away = counts->cuts && !pair->plain->execution.given.step;
    return !counts->recursions || was_thrown_away ? RECURSION_NO : RECURSION_UNKNOWN;
}

/* The size may stand in the call or the input as a literal, whatever the test's disks are. */
static bool may_be_base_case(const struct test_run *test, const struct test_context *context)
{
    const char *input = context->plan->input, *args = context->plan->args;
    bool is_told_disks =
        context->call ? signature_count(&context->call->signature, ARGUMENT_DISKS)
                      : !input || strstr(input, "{disks}") || (args && strstr(args, "{disks}"));
    return is_told_disks && disks_of(test) < FEWEST_DISKS;
}

/* The probe runs a case by itself, where the text around its value may be different. */
static enum recursion try_value(const struct test_run *plain, const struct test_set *set,
                                struct test_context *context)
{
    const struct puzzle *given = &plain->execution.given;
    struct test_run *alone =
        set->cases ? test_run_new(context, given, &(struct judge_options){*given}) : NULL;
    struct run_pair pair = {.plain = alone ? alone : plain, .cuts.stop_after = MOST_VALUE_CALLS};
    run_with_probe(&pair, set, context);
    enum recursion found = decide_value(&pair);
    test_run_free(pair.probed);
    test_run_free(alone);
    return found == RECURSION_NO && may_be_base_case(plain, context) ? RECURSION_UNKNOWN : found;
}

/* Any one step may be a base case, such as the middle move, so it takes two to say no. */
static enum recursion measure_value(const struct test_set *set, struct test_context *context)
{
    const struct test_run *test = NULL;
    int tried = 0, without = 0;
    for (; tried < MOST_STEPS && (test = choose_value_test(set, test)); tried++) {
        enum recursion found = try_value(test, set, context);
        if (found == RECURSION_YES)
            return found;
        without += found == RECURSION_NO;
    }
    return without == tried && tried >= (context->plan->steps ? 2 : 1) ? RECURSION_NO
                                                                       : RECURSION_UNKNOWN;
}

/* The probe has a context of its own, so that its failure is not the group's. */
enum recursion recursion_measure(const struct group_result *result,
                                 const struct test_context *context)
{
    if (!context->program->recursion_probe.count)
        return RECURSION_UNKNOWN;
    struct plan plan = *context->plan;
    plan.cpu_ms += PROBE_MS;
    plan.wall_ms += PROBE_MS;
    SCOPED(test_context) own = *context;
    memset(own.searches, 0, sizeof own.searches);
    own.plan = &plan;
    return plan_asks_for_value(&plan) ? measure_value(&result->set, &own)
                                      : measure_moves(result, &own);
}

static void overrule(struct report *report, enum recursion found)
{
    if (!verdict_is_solved(report->verdict))
        return;
    const char *does =
        report->verdict == VERDICT_CORRECT ? "finds the answer" : "solves the puzzle";
    if (found == RECURSION_YES)
        report_overrule(report, VERDICT_WRONG_METHOD, "recursive",
                        "The program %s by recursion, but this exercise forbids it.", does);
    else
        report_overrule(report, VERDICT_WRONG_METHOD, "not-recursive",
                        "The program %s without recursion, but this exercise requires it.", does);
}

/* No test earns anything, but a fault in the answer is still the first thing to mend. */
static void refuse_method(struct group_result *result)
{
    for (int i = 0; i < result->set.count; i++)
        overrule(&result->set.tests[i]->report, result->recursive);
    overrule(&result->report, result->recursive);
    result->passed = 0;
    memset(&result->accepted_by, 0, sizeof result->accepted_by);
}

void recursion_enforce(struct group_result *result, const struct plan *plan)
{
    if (plan->recursion == RECURSION_UNKNOWN || plan->recursion == result->recursive)
        return;
    if (result->recursive != RECURSION_UNKNOWN)
        refuse_method(result);
    else if (result->passed > 0 || verdict_is_solved(result->report.verdict))
        review_add(&result->report.review, REVIEW_RECURSION_UNKNOWN,
                   "Recursion is %s, and the judge cannot tell whether this program uses it.",
                   plan->recursion == RECURSION_YES ? "required" : "forbidden");
}
