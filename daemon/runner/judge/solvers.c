/*
 * A candidate is a function whose parameters could be a solver's, and whose text could be one's
 * too. It is a solver if it then shows moves. Those that others call are tried last, and not at all
 * once a solver has answered for them: a helper need not solve the whole puzzle.
 *
 * Where a value is asked for, the choice goes by names and by whether a function gives any value.
 * Whether that value is right plays no part.
 */
#include "judge/solvers.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "languages/regexp.h"
#include "program/code.h"
#include "puzzle/advice.h"

#define SOLVER_WORDS "hanoi hanota hannoi toh solve solver solution"
#define TOPIC_WORDS SOLVER_WORDS " tower towers torre torres move moves"
#define COUNT_WORDS "count counts num number min minimum minimal total fewest least"
#define STEP_WORDS "kth nth k th at after which position state"
#define OTHER_WORDS COUNT_WORDS " test time check"
#define CHORE_WORDS "test time check verify valid validate is print show display report read input"

/* Two numbers on a line can look like a move, but seldom do three such lines. */
enum { LEAST_MOVES_OF_STRANGER = 3 };

struct candidate {
    struct parameter_roles roles;
    size_t index; /* in the outline */
    int merit;
    bool is_plain_solver; /* by its text, so that a failure to show moves is a failure to solve */
    bool has_value_name;  /* such as count_moves or kth_move */
    bool recurses;
    bool is_done;
    struct solver *mute; /* if it was called, has a solver's name, and showed nothing at all */
};

struct survey {
    const struct outline *outline;
    bool is_for_value;
    bool *reaches; /* [user * count + used]: by one call or more */
    struct candidate *candidates;
    size_t count;
};

void solvers_deinit(struct solvers *solvers)
{
    for (size_t i = 0; i < solvers->tried_count; i++) {
        build_deinit(&solvers->tried[i]->build);
        free(solvers->tried[i]);
    }
    if (solvers->has_outline)
        outline_deinit(&solvers->outline);
}

static void survey_deinit(struct survey *survey)
{
    free(survey->reaches);
    free(survey->candidates);
}

static bool *reach(const struct survey *survey, size_t user, size_t used)
{
    return &survey->reaches[user * survey->outline->count + used];
}

static void trace_calls(struct survey *survey)
{
    const struct function *functions = survey->outline->functions;
    size_t count = survey->outline->count;
    survey->reaches = memory_new(count * count + 1, sizeof *survey->reaches);
    for (size_t user = 0; user < count; user++)
        for (size_t used = 0; used < count; used++)
            *reach(survey, user, used) = outline_calls(&functions[user], &functions[used]);
    for (size_t via = 0; via < count; via++)
        for (size_t user = 0; user < count; user++)
            for (size_t used = 0; *reach(survey, user, via) && used < count; used++)
                *reach(survey, user, used) |= *reach(survey, via, used);
}

static bool reaches_recursion(const struct survey *survey, size_t user)
{
    for (size_t used = 0; used < survey->outline->count; used++)
        if (*reach(survey, user, used) && *reach(survey, used, used))
            return true;
    return false;
}

static bool is_called_from_outside(const struct survey *survey, size_t used)
{
    const struct function *functions = survey->outline->functions;
    SCOPED(string_list) calls = outline_find_calls(survey->outline, &functions[used]);
    for (size_t i = 0; i < calls.count; i++)
        if (strpbrk(calls.items[i], "'\""))
            return true;
    return false;
}

/* A merit of 0 is for a function that is worth trying only for want of another. */
static void weigh(const struct survey *survey, struct candidate *candidate)
{
    const struct function *function = candidate->roles.call.function;
    bool recurses = reaches_recursion(survey, candidate->index),
         has_pegs = call_has_pegs(&candidate->roles.call),
         is_named = parameter_roles_name_has(function->name, SOLVER_WORDS),
         is_on_topic = parameter_roles_name_has(function->name, TOPIC_WORDS),
         loops = regexp_find("\\b(for|while|loop)\\b", function->body) >= 0;
    candidate->recurses = recurses;
    candidate->has_value_name =
        parameter_roles_name_has(function->name, COUNT_WORDS " " STEP_WORDS);
    candidate->is_plain_solver =
        function->parameter_count && (is_named || (recurses && (has_pegs || is_on_topic)) ||
                                      (is_on_topic && candidate->roles.call.signature.on_source));
    if (is_named || recurses || (loops && (has_pegs || is_on_topic)))
        candidate->merit = 1 + 8 * is_named + 4 * has_pegs + 2 * is_on_topic +
                           is_called_from_outside(survey, candidate->index);
}

static void weigh_for_value(struct candidate *candidate, const struct plan *plan)
{
    const char *name = candidate->roles.call.function->name;
    if (parameter_roles_name_has(name, CHORE_WORDS))
        return;
    candidate->has_value_name =
        parameter_roles_name_has(name, plan->steps ? STEP_WORDS : COUNT_WORDS);
    candidate->merit = 1 + 8 * candidate->has_value_name +
                       4 * parameter_roles_name_has(name, TOPIC_WORDS " step steps") +
                       2 * !call_has_pegs(&candidate->roles.call);
}

static size_t count_spares(const struct candidate *candidate)
{
    return signature_count(&candidate->roles.call.signature, ARGUMENT_SPARE);
}

/* Beside a solver for four pegs, one for three answers another exercise. */
static void pass_over_fewer_pegs(const struct survey *survey)
{
    for (size_t i = 0; i < survey->count; i++) {
        const struct candidate *wide = &survey->candidates[i];
        if (!wide->is_plain_solver || count_spares(wide) < 2)
            continue;
        for (size_t j = 0; j < survey->count; j++) {
            struct candidate *narrow = &survey->candidates[j];
            narrow->is_done |=
                count_spares(narrow) == 1 && !*reach(survey, narrow->index, wide->index);
        }
    }
}

static void survey_init(struct survey *survey, const struct outline *outline,
                        const struct plan *plan)
{
    *survey = (struct survey){.outline = outline, .is_for_value = plan_asks_for_value(plan)};
    survey->candidates = memory_new(outline->count + 1, sizeof *survey->candidates);
    trace_calls(survey);
    for (size_t i = 0; i < outline->count; i++) {
        struct candidate *candidate = &survey->candidates[survey->count];
        *candidate = (struct candidate){.index = i};
        if (!parameter_roles_guess(&candidate->roles, outline, &outline->functions[i], plan))
            continue;
        if (survey->is_for_value)
            weigh_for_value(candidate, plan);
        else
            weigh(survey, candidate);
        survey->count++;
    }
    pass_over_fewer_pegs(survey);
}

static bool has_waiting_user(const struct survey *survey, const struct candidate *used)
{
    for (size_t i = 0; i < survey->count; i++) {
        const struct candidate *user = &survey->candidates[i];
        if (survey->is_for_value && used->has_value_name && !user->has_value_name)
            continue;
        if (!user->is_done && user->merit && *reach(survey, user->index, used->index) &&
            !*reach(survey, used->index, user->index))
            return true;
    }
    return false;
}

static struct candidate *next_candidate(const struct survey *survey)
{
    struct candidate *next = NULL;
    for (size_t i = 0; i < survey->count; i++) {
        struct candidate *candidate = &survey->candidates[i];
        if (!candidate->is_done && (!next || candidate->merit > next->merit) &&
            !has_waiting_user(survey, candidate))
            next = candidate;
    }
    return next;
}

static void pass_over_helpers(const struct survey *survey, const struct candidate *user)
{
    for (size_t i = 0; i < survey->count; i++)
        survey->candidates[i].is_done |= *reach(survey, user->index, survey->candidates[i].index);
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
        buffer_printf(&wanted, "that the judge can tell %s",
                      plan_asks_for_value(plan) ? "gives the value" : "is a solver");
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

/* Such as count_moves(n). It is no reason to doubt a solver that stands beside it. */
static bool is_for_another_question(const struct candidate *candidate)
{
    const struct call *call = &candidate->roles.call;
    return candidate->has_value_name &&
           (!call_has_pegs(call) || parameter_roles_name_has(call->function->name, STEP_WORDS));
}

static bool counts_as_solver(const struct candidate *candidate, const struct solver *solver)
{
    const struct small_run *small_run = &solver->small_run;
    if (small_run->outcome == SMALL_RUN_MOVES)
        return candidate->is_plain_solver ||
               (candidate->merit > 1 && small_run->moves >= LEAST_MOVES_OF_STRANGER);
    return small_run->outcome == SMALL_RUN_SOLVED ||
           (small_run->outcome == SMALL_RUN_BROKE && candidate->is_plain_solver &&
            !is_for_another_question(candidate));
}

/* For want of a function that counts as one. */
static bool may_be_solver(const struct candidate *candidate, const struct solver *solver)
{
    return candidate->is_plain_solver ||
           (candidate->recurses && solver->small_run.outcome == SMALL_RUN_BROKE);
}

/* Such a function is probably a solver whose parameters we could not make sense of. */
static const struct function *find_puzzling(const struct survey *survey)
{
    for (size_t i = 0; i < survey->outline->count; i++) {
        const struct function *function = &survey->outline->functions[i];
        bool is_candidate = false;
        for (size_t j = 0; j < survey->count; j++)
            is_candidate |= survey->candidates[j].index == i;
        if (!is_candidate && *reach(survey, i, i) &&
            parameter_roles_name_has(function->name, TOPIC_WORDS))
            return function;
    }
    return NULL;
}

/* A failure of the machine, or a file that does not compile, would be the same for the next. */
static bool ends_search(const struct solver *solver)
{
    const struct refusal *refusal = &solver->build.refusal;
    return !solver->is_built && refusal->verdict != VERDICT_UNSUPPORTED &&
           !is_our_compile_error(refusal);
}

static bool is_worth_trying(const struct candidate *candidate, const struct solver_choice *choice,
                            const struct solver *likeliest)
{
    if (choice->count)
        return candidate->merit > 1;
    return candidate->merit || !likeliest;
}

static void note_outcome(struct candidate *candidate, struct solver *solver,
                         struct solver_choice *choice)
{
    const struct function *function = solver->request.function;
    if (solver->small_run.outcome == SMALL_RUN_NOT_CALLED && candidate->is_plain_solver &&
        !is_for_another_question(candidate))
        choice->uncalled = function;
    if (solver->small_run.outcome == SMALL_RUN_SILENT && function->parameter_count &&
        parameter_roles_name_has(function->name, SOLVER_WORDS) &&
        !parameter_roles_name_has(function->name, OTHER_WORDS))
        candidate->mute = solver;
}

/* A right helper does not excuse the solver that loses its moves. Stacks may be kept private. */
static struct solver *answering_for(const struct survey *survey, const struct candidate *helper,
                                    struct solver *solver)
{
    for (size_t i = 0; i < survey->count && solver->roles.call.place != ANSWER_STACKS; i++) {
        const struct candidate *user = &survey->candidates[i];
        if (user->mute && *reach(survey, user->index, helper->index))
            return user->mute;
    }
    return solver;
}

static bool choose_any(struct solvers *solvers, const struct plan *plan,
                       struct solver_choice *choice)
{
    SCOPED(survey) survey;
    survey_init(&survey, &solvers->outline, plan);
    struct solver *likeliest = NULL, *solver;
    struct candidate *candidate;
    while ((candidate = next_candidate(&survey)) && is_worth_trying(candidate, choice, likeliest) &&
           (solver = try_function(solvers, &candidate->roles, plan))) {
        candidate->is_done = true;
        if (ends_search(solver))
            return settle_for(choice, solver);
        note_outcome(candidate, solver, choice);
        if (counts_as_solver(candidate, solver)) {
            choice->solvers[choice->count++] =
                plan->lenient ? solver : answering_for(&survey, candidate, solver);
            pass_over_helpers(&survey, candidate);
        } else if (!likeliest && may_be_solver(candidate, solver)) {
            likeliest = solver;
        }
    }
    if (choice->count)
        return true;
    const struct function *puzzling = find_puzzling(&survey);
    if (puzzling)
        return refusal_not_called(&choice->refusal, puzzling->name,
                                  "what to pass it is not clear" ADVICE_ARGUMENTS);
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
    SCOPED(survey) survey;
    survey_init(&survey, &solvers->outline, plan);
    struct solver *likeliest = NULL, *solver;
    struct candidate *candidate;
    int chosen_merit = 0;
    while ((candidate = next_candidate(&survey)) && candidate->merit >= chosen_merit &&
           (solver = try_function(solvers, &candidate->roles, plan))) {
        candidate->is_done = true;
        if (ends_search(solver))
            return settle_for(choice, solver);
        likeliest = likeliest ? likeliest : solver;
        if (!candidate->has_value_name && solver->small_run.outcome != SMALL_RUN_TEXT &&
            solver->small_run.outcome != SMALL_RUN_BROKE)
            continue;
        if (!(choice->count ? add_rival(choice, solver) : settle_for(choice, solver)))
            return false;
        chosen_merit = candidate->merit;
        pass_over_helpers(&survey, candidate);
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
