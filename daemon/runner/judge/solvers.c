/*
 * The functions of the shortlist are built and tried in turn, and one that shows moves is a solver.
 * Where a value is asked for, the choice goes by names and by whether a function gives any value.
 * Whether that value is right plays no part.
 */
#include "judge/solvers.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "judge/shortlist.h"
#include "languages/regexp.h"
#include "puzzle/advice.h"

/* Two numbers on a line can look like a move, but seldom do three such lines. */
enum { LEAST_CONVINCING_MOVES = 3 };

void solvers_deinit(struct solvers *solvers)
{
    for (size_t i = 0; i < solvers->tried_count; i++) {
        build_deinit(&solvers->tried[i]->build);
        free(solvers->tried[i]);
    }
    if (solvers->has_outline)
        outline_deinit(&solvers->outline);
}

/* NULL if too many have been built already. */
static struct solver *find_or_build(struct solvers *solvers, const struct call *call,
                                    const struct plan *plan)
{
    for (size_t i = 0; i < solvers->tried_count; i++) {
        const struct program_request *built = &solvers->tried[i]->request;
        if (built->function == call->function && built->call_count == call_count_passed(call))
            return solvers->tried[i];
    }
    if (solvers->tried_count == MAX_SOLVERS)
        return NULL;
    struct solver *solver = memory_new(1, sizeof *solver);
    solver->request = *solvers->request;
    solver->request.purpose = PROGRAM_CALL;
    solver->request.function = call->function;
    solver->request.call_count = call_count_passed(call);
    solver->request.memory_bytes = plan->memory_bytes;
    solver->is_built = build_init(&solver->build, &solver->request, solvers->confined);
    return solvers->tried[solvers->tried_count++] = solver;
}

static struct solver *try_function(struct solvers *solvers, const struct parameter_roles *roles,
                                   const struct plan *plan)
{
    struct solver *solver = find_or_build(solvers, &roles->call, plan);
    if (!solver)
        return NULL;
    solver->roles = *roles;
    solver->small_run = (struct small_run){.outcome = SMALL_RUN_NOT_CALLED};
    if (!solver->is_built)
        return solver;
    SCOPED(test_context)
    context = {.sandbox = &solver->build.sandbox,
               .program = &solver->build.program,
               .plan = plan,
               .call = &solver->roles.call};
    solver->small_run = small_run_complete_call(&solver->roles, &context);
    if (context.broken)
        solver->is_built = build_fail(&solver->build, &context.error);
    return solver;
}

static bool is_our_compile_error(const struct refusal *refusal)
{
    return refusal->verdict == VERDICT_COMPILE_ERROR &&
           regexp_find("hanoi[-_]call|hanoi_aids", refusal->message) >= 0;
}

/* Makes a function the only choice, or the reason why there is none. */
static bool settle_for(struct solver_choice *choice, struct solver *solver)
{
    const struct refusal *refusal = &solver->build.refusal;
    if (solver->is_built && solver->small_run.outcome != SMALL_RUN_NOT_CALLED) {
        choice->solvers[0] = solver;
        choice->count = 1;
        return true;
    }
    choice->count = 0;
    if (!solver->is_built && !is_our_compile_error(refusal)) {
        choice->failed = &solver->build;
        choice->refusal = *refusal;
        return false;
    }
    return refusal_not_called(&choice->refusal, solver->request.function->name,
                              solver->is_built ? solver->small_run.reason : refusal->message);
}

static bool refuse_missing(struct solver_choice *choice, const struct outline *outline,
                           const struct plan *plan)
{
    SCOPED(buffer) wanted = {0}, found = {0};
    if (plan->call_mode == CALL_SIGNATURE)
        signature_write(&plan->signature, NULL, NULL, &wanted);
    else
        buffer_printf(&wanted, "that seems to %s",
                      plan_asks_for_value(plan) ? "give the value" : "solve the puzzle");
    for (size_t i = 0; i < outline->count; i++) {
        if (outline->functions[i].is_nested)
            continue;
        buffer_append_string(&found, found.length ? ", " : "");
        outline_write(&outline->functions[i], &found);
    }
    const char *words[] = {buffer_string(&wanted), found.length ? buffer_string(&found) : "none"};
    /* Unless the teacher has named it, the function may be one that we do not recognise. */
    choice->refusal = (struct refusal){
        .verdict = plan->call_mode == CALL_SIGNATURE ? VERDICT_COMPILE_ERROR : VERDICT_UNSUPPORTED,
        .mistake = MISTAKE_NO_FUNCTION};
    mistake_describe(MISTAKE_NO_FUNCTION, words, choice->refusal.message);
    return false;
}

/* Of several with that name, as in two classes or where one replaces another, all must be right. */
static bool choose_named(struct solvers *solvers, const struct plan *plan,
                         struct solver_choice *choice)
{
    const struct outline *outline = &solvers->outline;
    struct solver *first = NULL, *solver;
    enum small_run_outcome least = plan_asks_for_value(plan) ? SMALL_RUN_TEXT : SMALL_RUN_MOVES;
    for (size_t i = 0; i < outline->count; i++) {
        struct parameter_roles roles;
        if (!parameter_roles_match(&roles, outline, &outline->functions[i], plan) ||
            !(solver = try_function(solvers, &roles, plan)))
            continue;
        first = first ? first : solver;
        if (solver->is_built && solver->small_run.outcome >= least)
            choice->solvers[choice->count++] = solver;
    }
    return choice->count ||
           (first ? settle_for(choice, first) : refuse_missing(choice, outline, plan));
}

static bool counts_as_solver(const struct shortlist_entry *entry, const struct solver *solver)
{
    const struct small_run *small_run = &solver->small_run;
    if (small_run->outcome == SMALL_RUN_MOVES)
        return entry->is_plain_solver ||
               (entry->merit > 1 && small_run->moves >= LEAST_CONVINCING_MOVES);
    return small_run->outcome == SMALL_RUN_SOLVED ||
           (small_run->outcome == SMALL_RUN_BROKE && entry->is_plain_solver &&
            !entry->is_for_other_question);
}

/* For when no function counts as one. */
static bool may_be_solver(const struct shortlist_entry *entry, const struct solver *solver)
{
    return entry->is_plain_solver ||
           (entry->recurses && solver->small_run.outcome == SMALL_RUN_BROKE);
}

/* A failure of the machine, or a file that does not compile, would be the same for the next. */
static bool ends_search(const struct solver *solver)
{
    const struct refusal *refusal = &solver->build.refusal;
    return !solver->is_built && refusal->verdict != VERDICT_UNSUPPORTED &&
           !is_our_compile_error(refusal);
}

static bool is_worth_trying(const struct shortlist_entry *entry, const struct solver_choice *choice,
                            const struct solver *likeliest)
{
    if (choice->count)
        return entry->merit > 1;
    return entry->merit || !likeliest;
}

static void note_outcome(struct shortlist_entry *entry, struct solver *solver,
                         struct solver_choice *choice)
{
    if (solver->small_run.outcome == SMALL_RUN_NOT_CALLED && entry->is_plain_solver &&
        !entry->is_for_other_question)
        choice->uncalled = solver->request.function;
    if (solver->small_run.outcome == SMALL_RUN_SILENT && entry->has_solver_name)
        entry->silent = solver;
}

/* A right helper does not excuse the solver that loses its moves. Stacks may be kept private. */
static struct solver *answering_for(const struct shortlist *list,
                                    const struct shortlist_entry *helper, struct solver *solver)
{
    for (size_t i = 0; i < list->count && solver->roles.call.place != ANSWER_STACKS; i++) {
        const struct shortlist_entry *user = &list->entries[i];
        if (user->silent && shortlist_calls(list, user, helper))
            return user->silent;
    }
    return solver;
}

static bool choose_any(struct solvers *solvers, const struct plan *plan,
                       struct solver_choice *choice)
{
    SCOPED(shortlist) list;
    shortlist_init(&list, &solvers->outline, plan);
    struct solver *likeliest = NULL, *solver;
    struct shortlist_entry *entry;
    while ((entry = shortlist_next(&list)) && is_worth_trying(entry, choice, likeliest) &&
           (solver = try_function(solvers, &entry->roles, plan))) {
        entry->is_done = true;
        if (ends_search(solver))
            return settle_for(choice, solver);
        note_outcome(entry, solver, choice);
        if (counts_as_solver(entry, solver)) {
            choice->solvers[choice->count++] =
                plan->lenient ? solver : answering_for(&list, entry, solver);
            shortlist_skip_helpers(&list, entry);
        } else if (!likeliest && may_be_solver(entry, solver)) {
            likeliest = solver;
        }
    }
    if (choice->count)
        return true;
    const struct function *left_out = shortlist_find_left_out(&list);
    if (left_out)
        return refusal_not_called(&choice->refusal, left_out->name,
                                  "it is not clear which arguments it needs" ADVICE_ARGUMENTS);
    return likeliest ? settle_for(choice, likeliest)
                     : refuse_missing(choice, &solvers->outline, plan);
}

/* Functions with equal claims must all be right, unless they plainly answer different questions. */
static bool add_rival(struct solver_choice *choice, struct solver *solver)
{
    const struct solver *first = choice->solvers[0];
    if (solver->is_built && strcmp(first->small_run.text, solver->small_run.text) == 0) {
        choice->solvers[choice->count++] = solver;
        return true;
    }
    char reason[REPORT_TEXT_SIZE];
    text_format(reason, sizeof reason, "%s gives another value" ADVICE_WHICH_FUNCTION,
                solver->request.function->name);
    return refusal_not_called(&choice->refusal, first->request.function->name, reason);
}

/* A recursion that shows nothing may well be counting in a variable. */
static bool settle_for_no_value(struct solver_choice *choice, struct solver *solver,
                                const struct plan *plan)
{
    const struct function *function = solver->request.function;
    if (solver->small_run.outcome == SMALL_RUN_SILENT && plan->place == ANSWER_ANYWHERE &&
        outline_calls(function, function))
        return refusal_not_called(&choice->refusal, function->name,
                                  "it neither returns nor prints a value");
    return settle_for(choice, solver);
}

/* One whose name says that it gives the value is taken even if it gives none. */
static bool choose_for_value(struct solvers *solvers, const struct plan *plan,
                             struct solver_choice *choice)
{
    SCOPED(shortlist) list;
    shortlist_init(&list, &solvers->outline, plan);
    struct solver *likeliest = NULL, *solver;
    struct shortlist_entry *entry;
    int chosen_merit = 0;
    while ((entry = shortlist_next(&list)) && entry->merit >= chosen_merit &&
           (solver = try_function(solvers, &entry->roles, plan))) {
        entry->is_done = true;
        if (ends_search(solver))
            return settle_for(choice, solver);
        likeliest = likeliest ? likeliest : solver;
        if (!entry->has_value_name && solver->small_run.outcome != SMALL_RUN_TEXT &&
            solver->small_run.outcome != SMALL_RUN_BROKE)
            continue;
        if (!(choice->count ? add_rival(choice, solver) : settle_for(choice, solver)))
            return false;
        chosen_merit = entry->merit;
        shortlist_skip_helpers(&list, entry);
    }
    return choice->count || (likeliest ? settle_for_no_value(choice, likeliest, plan)
                                       : refuse_missing(choice, &solvers->outline, plan));
}

const struct outline *solvers_outline(struct solvers *solvers)
{
    struct refusal unused;
    if (!solvers->has_outline)
        solvers->outline_failed =
            !outline_init(&solvers->outline, solvers->request, solvers->confined, &unused);
    solvers->has_outline = true;
    return solvers->outline_failed ? NULL : &solvers->outline;
}

bool solvers_choose(struct solvers *solvers, const struct plan *plan, struct solver_choice *choice)
{
    *choice = (struct solver_choice){0};
    struct outline *outline = &solvers->outline;
    if (!solvers_outline(solvers)) {
        choice->failed = &outline->build;
        choice->refusal = outline->build.refusal;
        return false;
    }
    const struct recipe *recipe = outline->build.program.recipe;
    if (!recipe_can_call(recipe))
        return refusal_set(&choice->refusal, VERDICT_UNSUPPORTED,
                           "this judge cannot call a function in the language %s", recipe->name);
    if (plan->call_mode == CALL_SIGNATURE)
        return choose_named(solvers, plan, choice);
    return plan_asks_for_value(plan) ? choose_for_value(solvers, plan, choice)
                                     : choose_any(solvers, plan, choice);
}
