/*
 * A function may be tried with several spellings of its pegs, since a wrong recursion is wrong in
 * all of them. It is never tried with several orders: those that no name settles are taken once,
 * from the move that it makes with one disk.
 */
#include "judge/small_run.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "exercise/exercise.h"

#define FAILURE_PREFIX "cannot call: "

enum { SMALL_RUN_DISKS = 3 };

const char *small_run_failure_to_call(struct test_run *test)
{
    struct execution *execution = &test->execution;
    if (execution->end.cause != END_EXITED || execution->end.code != CALL_FAILED_STATUS)
        return NULL;
    const char *found = strstr(buffer_string(&execution->errors), FAILURE_PREFIX);
    return found ? found + strlen(FAILURE_PREFIX) : NULL;
}

static struct test_run *run_small(struct test_context *context, int disks)
{
    struct puzzle given = call_small_puzzle(context->plan, disks);
    struct judge_options options = {given};
    if (puzzle_is_resizable(&given)) {
        options.puzzle.any_goal = true;
        options.puzzle.goal = (struct board){0};
    }
    return test_run_new(context, &given, &options);
}

/* Stacks are shown once before the call, so that line does not count. */
static bool shows_text(const struct test_run *test, enum answer_place place)
{
    const struct buffer *text = &test->execution.opening;
    if (!text->length || place != ANSWER_STACKS)
        return text->length > 0;
    return memchr(text->data, '\n', text->length - 1) != NULL;
}

/* Moving the whole tower at once shows no move, but it is an answer, and a wrong one. */
static bool empties_first_stack(struct test_run *test, enum answer_place place)
{
    const char *boards = buffer_string(&test->execution.opening);
    return place == ANSWER_STACKS && !text_starts_with(boards, "[[],") && strstr(boards, "\n[[],");
}

static enum small_run_outcome outcome_of(struct test_run *test, enum answer_place place)
{
    const struct process_end *end = &test->execution.end;
    if (small_run_failure_to_call(test))
        return SMALL_RUN_NOT_CALLED;
    if (verdict_is_solved(test->report.verdict) || report_has_reason(&test->report, "wrong-total"))
        return SMALL_RUN_SOLVED;
    if (test->log->count > 1 || empties_first_stack(test, place))
        return SMALL_RUN_MOVES;
    if (test->execution.symptom == SYMPTOM_END_OF_INPUT)
        return SMALL_RUN_WANTS_INPUT;
    if (end->cause != END_EXITED || end->code != 0)
        return SMALL_RUN_BROKE;
    return shows_text(test, place) ? SMALL_RUN_TEXT : SMALL_RUN_SILENT;
}

/* The best of the ways that were tried. */
struct best_call {
    struct small_run small_run;
    struct call call;
    bool has_any;
    bool exceeded_limit; /* then no more is tried, since each try would take as long */
};

static enum small_run_outcome try_call(struct best_call *best, struct test_context *context)
{
    struct test_run *test = run_small(context, SMALL_RUN_DISKS);
    enum small_run_outcome outcome = outcome_of(test, context->call->place);
    if (!best->has_any || outcome > best->small_run.outcome) {
        const char *reason = small_run_failure_to_call(test);
        *best = (struct best_call){{outcome, .moves = test->log->count}, *context->call, true};
        text_format(best->small_run.text, sizeof best->small_run.text, "%s",
                    buffer_string(&test->execution.opening));
        if (reason)
            text_clean(best->small_run.reason, sizeof best->small_run.reason, reason,
                       strcspn(reason, "\n"));
    }
    enum end_cause cause = test->execution.end.cause;
    best->exceeded_limit = cause == END_CPU_LIMIT || cause == END_WALL_LIMIT;
    test_run_free(test);
    return outcome;
}

static bool may_hold_answer(const struct plan *plan, const struct call *call)
{
    enum peg_form form = call->signature.form;
    if (plan->place != ANSWER_ANYWHERE)
        return call->place == plan->place;
    return call->place != ANSWER_STACKS || (call_has_pegs(call) && signature_has_disks(form));
}

/*
 * The first place that has moves is the answer, right or wrong. Bare lists have no names that a
 * function could print, so what it does to them comes first.
 */
static void try_places(struct best_call *best, struct call *call, struct test_context *context)
{
    static const enum answer_place orders[][4] = {
        {ANSWER_PRINTED, ANSWER_RETURNED, ANSWER_STACKS, ANSWER_KEPT},
        {ANSWER_STACKS, ANSWER_PRINTED, ANSWER_RETURNED, ANSWER_KEPT},
    };
    for (size_t i = 0; i < LENGTH_OF(orders[0]) && !best->exceeded_limit; i++) {
        call->place = orders[signature_has_lists(call->signature.form)][i];
        if (!may_hold_answer(context->plan, call))
            continue;
        enum small_run_outcome outcome = try_call(best, context);
        if (outcome >= SMALL_RUN_MOVES)
            return;
    }
}

static size_t argument_of_peg(const struct call *call, const struct puzzle *puzzle, int peg)
{
    for (size_t i = 0; i < call->signature.count; i++)
        if (signature_is_peg(call->signature.arguments[i].role) &&
            signature_peg(&call->signature, i, puzzle) == peg)
            return i;
    return MAX_ARGUMENTS;
}

/* One move cannot show the reader which peg has which name, so it is told what we passed. */
static bool find_only_move(struct test_context *context, const char *labels, struct move *move)
{
    struct plan plan = *context->plan;
    plan.reader.labels = labels;
    const struct plan *usual = context->plan;
    context->plan = &plan;
    struct test_run *test = run_small(context, 1);
    context->plan = usual;
    bool found = test->log->count > 0;
    *move = test->log->opening[0];
    test_run_free(test);
    return found;
}

static void write_labels(const struct call *call, int pegs, struct buffer *out)
{
    enum peg_form form = call->signature.form;
    for (int peg = 0; peg < pegs; peg++)
        if (form == FORM_FROM_ONE || form == FORM_FROM_ZERO)
            buffer_printf(out, "%s%d", peg ? "," : "", peg + (form == FORM_FROM_ONE));
        else
            buffer_printf(out, "%s%s", peg ? "," : "", labels_name(NULL, peg));
}

static void settle_by_one_disk(struct parameter_roles *roles, struct test_context *context)
{
    const struct call *call = &roles->call;
    struct puzzle puzzle = call_small_puzzle(context->plan, 1);
    SCOPED(buffer) labels = {0};
    struct move move;
    write_labels(call, puzzle.pegs, &labels);
    if (!puzzle_is_resizable(&puzzle) || !puzzle_allows_all(&puzzle) ||
        !(find_only_move(context, call->labels ? call->labels : buffer_string(&labels), &move) ||
          find_only_move(context, NULL, &move)))
        return;
    size_t source = argument_of_peg(call, &puzzle, move.from),
           target = argument_of_peg(call, &puzzle, move.to);
    if (source != target && target < MAX_ARGUMENTS &&
        (source < MAX_ARGUMENTS) != call->signature.on_source)
        parameter_roles_settle(roles, source, target);
}

/* With no name to go by, the source is the stack from which the function takes a single disk. */
static bool find_other_source(struct parameter_roles *roles, struct test_context *context)
{
    struct call *call = &roles->call, first = *call;
    struct puzzle puzzle = call_small_puzzle(context->plan, 1);
    size_t source = argument_of_peg(call, &puzzle, 0), form = 0;
    while (form < roles->forms.count && !signature_has_lists(roles->forms.items[form]))
        form++;
    if (form == roles->forms.count || source == MAX_ARGUMENTS || !roles->is_open[source] ||
        !puzzle_is_classic(&puzzle))
        return false;
    for (size_t i = 0; i < first.signature.count; i++) {
        struct move move;
        if (!roles->is_open[i] || i == source)
            continue;
        *call = first;
        call->signature.form = roles->forms.items[form];
        call->place = ANSWER_STACKS;
        call->signature.arguments[source].role = first.signature.arguments[i].role;
        call->signature.arguments[i].role = ARGUMENT_SOURCE;
        if (find_only_move(context, NULL, &move))
            return true;
    }
    *call = first;
    return false;
}

static struct best_call try_forms(struct parameter_roles *roles, struct test_context *context)
{
    struct best_call best = {0};
    for (size_t i = 0; i < roles->forms.count && best.small_run.outcome != SMALL_RUN_SOLVED; i++) {
        roles->call.signature.form = roles->forms.items[i];
        try_places(&best, &roles->call, context);
    }
    roles->call = best.call;
    return best;
}

/* What a function returns is its answer, right or wrong. If that is nothing, what it prints is. */
static void try_value_places(struct best_call *best, struct call *call,
                             struct test_context *context)
{
    enum answer_place asked = context->plan->place;
    call->place = asked == ANSWER_PRINTED ? ANSWER_PRINTED : ANSWER_VALUE;
    if (try_call(best, context) == SMALL_RUN_SILENT && asked == ANSWER_ANYWHERE) {
        call->place = ANSWER_PRINTED;
        try_call(best, context);
    }
}

/* The runs are read as moves. That tells moves from a value, but not whether a value is right. */
static struct small_run complete_for_value(struct parameter_roles *roles,
                                           struct test_context *context)
{
    const struct plan *asked = context->plan;
    struct plan plan = *asked;
    plan.exercise = &moves_exercise;
    plan.expect = plan.expect_from = NULL;
    plan.reader.exact = false;
    context->plan = &plan;
    struct best_call best = {0};
    for (size_t i = 0;
         i < roles->forms.count && best.small_run.outcome < SMALL_RUN_TEXT && !best.exceeded_limit;
         i++) {
        roles->call.signature.form = roles->forms.items[i];
        try_value_places(&best, &roles->call, context);
    }
    roles->call = best.call;
    if (plan.steps && best.small_run.outcome >= SMALL_RUN_TEXT && parameter_roles_are_open(roles))
        settle_by_one_disk(roles, context);
    context->plan = asked;
    return best.small_run;
}

struct small_run small_run_complete_call(struct parameter_roles *roles,
                                         struct test_context *context)
{
    if (plan_asks_for_value(context->plan))
        return complete_for_value(roles, context);
    struct best_call best = try_forms(roles, context);
    if (best.small_run.outcome < SMALL_RUN_MOVES && !best.exceeded_limit &&
        find_other_source(roles, context))
        best = try_forms(roles, context);
    /* One that breaks with three disks may still manage one. */
    bool may_move = best.small_run.outcome >= SMALL_RUN_MOVES ||
                    (best.small_run.outcome == SMALL_RUN_BROKE && !best.exceeded_limit);
    bool is_open = parameter_roles_are_open(roles);
    best.small_run.always_breaks = best.small_run.outcome == SMALL_RUN_BROKE && !is_open;
    if (may_move && is_open)
        settle_by_one_disk(roles, context);
    return best.small_run;
}

/* The same puzzle with each peg's disks moved that many pegs to the right. */
static struct puzzle rotated(const struct puzzle *puzzle, int places)
{
    struct puzzle other = *puzzle;
    for (int peg = 0; peg < puzzle->pegs; peg++) {
        other.start.pegs[(peg + places) % puzzle->pegs] = puzzle->start.pegs[peg];
        other.goal.pegs[(peg + places) % puzzle->pegs] = puzzle->goal.pegs[peg];
    }
    return other;
}

struct test_run *small_run_other_pegs(const struct test_set *set, struct test_context *context)
{
    const struct signature *signature = &context->call->signature;
    int largest = plan_last_puzzle(context->plan)->disks;
    struct puzzle usual =
        call_small_puzzle(context->plan, largest < SMALL_RUN_DISKS ? largest : SMALL_RUN_DISKS);
    if ((!signature->on_source && !signature_count(signature, ARGUMENT_SOURCE)) ||
        !signature_count(signature, ARGUMENT_TARGET) || !puzzle_is_resizable(&usual) ||
        !puzzle_allows_all(&usual))
        return NULL;
    for (int places = 1; places < MIN_PEGS; places++) {
        struct judge_options options = {rotated(&usual, places), .reading = set->reading};
        struct test_run *test = test_run_new(context, &options.puzzle, &options);
        if (!verdict_is_solved(test->report.verdict))
            return test;
        test_run_free(test);
    }
    return NULL;
}
