#include "job.h"

#include <stdlib.h>

#include "base/memory.h"
#include "exercise/exercise.h"
#include "judge/function.h"
#include "judge/language_check.h"
#include "judge/learn.h"
#include "judge/recursion.h"
#include "puzzle/advice.h"

void job_init(struct job *job, size_t group_count)
{
    *job = (struct job){
        .groups = memory_new(group_count + 1, sizeof *job->groups),
        .group_count = group_count,
        .build.sandbox.socket = -1,
        .shown = &job->build,
        .shown_visible = &job->build,
    };
}

void job_deinit(struct job *job)
{
    solvers_deinit(&job->solvers);
    locator_deinit(&job->locator);
    build_deinit(&job->build);
    for (size_t i = 0; i < job->group_count; i++)
        group_result_deinit(&job->groups[i].result);
    free(job->groups);
    free(job->request.files.files);
    free(job->request.with.files);
    free(job->expect_from.files);
    conversions_deinit(&job->conversions);
    string_list_deinit(&job->request.languages);
}

static bool have_same_limits(const struct plan *one, const struct plan *other)
{
    return one->cpu_ms == other->cpu_ms && one->wall_ms == other->wall_ms &&
           one->memory_bytes == other->memory_bytes;
}

static void replace_result(struct group_result *result, const struct refusal *refusal,
                           const struct plan *plan)
{
    group_result_deinit(result);
    *result = group_refuse(refusal, plan->test_count);
}

/* Before a program that got nowhere is blamed, one that is known to be right must get through. */
static void check_language(struct job *job, const struct plan *plan, struct group_result *result)
{
    const struct recipe *recipe = job->shown->program.recipe;
    if (job->verdicts_only || !recipe_value(recipe, RECIPE_SAMPLE) ||
        (job->checked_limits && have_same_limits(job->checked_limits, plan)))
        return;
    job->checked_limits = plan;
    struct refusal failure, refusal;
    if (language_check_run(
            &(struct language_check){job->request.recipes, recipe, job->confined, plan}, &failure))
        return;
    refusal_set(&refusal, VERDICT_JUDGE_ERROR,
                "even a right %s program fails on this machine with these limits: %s", recipe->name,
                failure.message);
    replace_result(result, &refusal, plan);
}

/* An interpreter finds that a library is missing only when the program runs. It may be right. */
static void check_support(const struct job *job, const struct plan *plan,
                          struct group_result *result)
{
    struct test_run *failure = test_set_first_failure(&result->set);
    struct refusal refusal;
    if (failure && !result->passed && result->report.verdict == VERDICT_CRASHED &&
        program_is_unsupported(&job->shown->program, buffer_string(&failure->execution.errors),
                               &refusal))
        replace_result(result, &refusal, plan);
}

/* The tests of the group that was judged last, of those that this one can learn from. */
static const struct test_set *find_earlier(const struct job *job, const struct job_group *group)
{
    const struct job_group *latest = NULL;
    for (const struct job_group *other = job->groups; other < job->groups + job->group_count;
         other++)
        if (other->turn > (latest ? latest->turn : 0) && !other->result.fixed_size &&
            other->result.set.count && !other->result.called.answer &&
            learn_can_share(&other->plan, &group->plan))
            latest = other;
    return latest ? &latest->result.set : NULL;
}

/* A program, or one function with its caller. */
struct subject {
    const struct program_request *request; /* from which it was built */
    const struct build *build;
    const struct call *call; /* NULL for a program */
};

static void judge_built(struct job *job, const struct subject *subject,
                        struct test_context *context, const struct job_group *group,
                        struct group_result *result)
{
    group_judge(result, context, subject->call ? NULL : find_earlier(job, group));
    if (subject->call)
        function_conclude(result, context);
    if (context->broken) {
        struct refusal refusal;
        refusal_set(&refusal, VERDICT_JUDGE_ERROR, "%s", context->error.message);
        replace_result(result, &refusal, &group->plan);
    }
    if (!job->verdicts_only || group->plan.recursion)
        result->recursive = recursion_measure(result, context);
    if (!job->verdicts_only)
        locate_fault(result, context, &job->locator);
    if (subject->call)
        function_review_call(result, &group->plan);
    group_name_cases(result);
}

/* Some runtimes are told the memory limit in their command, and groups may differ in it. */
static struct group_result judge_subject(struct job *job, const struct subject *subject,
                                         const struct job_group *group)
{
    struct group_result result = {0};
    struct program_request request = *subject->request;
    request.memory_bytes = group->plan.memory_bytes;
    bool differs = request.memory_bytes != subject->request->memory_bytes;
    SCOPED(program) program = {0};
    struct refusal refusal;
    if (differs && !program_init(&program, &request, &refusal))
        return group_refuse(&refusal, group->plan.test_count);
    SCOPED(test_context)
    context = {.sandbox = &subject->build->sandbox,
               .program = differs ? &program : &subject->build->program,
               .plan = &group->plan,
               .call = subject->call,
               .run_mode = subject->call ? NULL : &job->run_mode};
    judge_built(job, subject, &context, group, &result);
    return result;
}

static bool build_program(struct job *job)
{
    if (job->state == JOB_NOT_BUILT)
        job->state =
            build_init(&job->build, &job->request, job->confined) ? JOB_BUILT : JOB_REFUSED;
    return job->state == JOB_BUILT;
}

/* How the program builds by itself tells whose fault it is that no function could be called. */
static struct group_result refuse_function(struct job *job, const struct plan *plan,
                                           struct solver_choice *choice, const struct build **shown)
{
    struct refusal *refusal = &choice->refusal;
    *shown = choice->failed ? choice->failed : &job->solvers.outline.build;
    if (refusal->verdict != VERDICT_COMPILE_ERROR && refusal->mistake != MISTAKE_NO_FUNCTION)
        return group_refuse(refusal, plan->test_count);
    bool builds = build_program(job);
    if (choice->failed && builds) {
        refusal_not_called(refusal, "its function", choice->failed->refusal.message);
    } else if (!choice->failed && job->build.compiler_failed && !job->build.refusal.mistake) {
        *refusal = job->build.refusal;
        *shown = &job->build;
    } else if (!choice->failed && job->solvers.outline.failure[0]) {
        refusal_not_called(refusal, "its function", job->solvers.outline.failure);
    }
    return group_refuse(refusal, plan->test_count);
}

/* With several solvers, the result is that of the first that fails. */
static struct group_result judge_solvers(struct job *job, const struct job_group *group,
                                         const struct solver_choice *choice,
                                         const struct build **shown)
{
    struct group_result result = {0};
    for (size_t i = 0; i < choice->count && (!i || verdict_passes(result.report.verdict)); i++) {
        const struct solver *solver = choice->solvers[i];
        enum recursion earlier = result.recursive;
        group_result_deinit(&result);
        result = judge_subject(
            job, &(struct subject){&solver->request, &solver->build, &solver->roles.call}, group);
        if (i && result.recursive != earlier) /* we do not know which one is the answer */
            result.recursive = RECURSION_UNKNOWN;
        *shown = &solver->build;
    }
    if (choice->uncalled && verdict_passes(result.report.verdict))
        review_add(&result.report.review, REVIEW_CALLED,
                   "%s may be a solver too, but the judge could not call it.",
                   choice->uncalled->name);
    if (choice->count > 1)
        report_add_note(&result.report, "There are %zu solvers, and all must be right.",
                        choice->count);
    return result;
}

static struct group_result judge_function(struct job *job, const struct job_group *group,
                                          const struct build **shown)
{
    struct solver_choice choice;
    return solvers_choose(&job->solvers, &group->plan, &choice)
               ? judge_solvers(job, group, &choice, shown)
               : refuse_function(job, &group->plan, &choice, shown);
}

/* All that matters here is whether the function passes. */
static void advise_on_function(struct job *job, struct job_group *group)
{
    struct solver_choice choice;
    if (job->verdicts_only || !solvers_choose(&job->solvers, &group->plan, &choice) ||
        choice.solvers[0]->small_run.always_breaks)
        return;
    const struct build *unused;
    job->verdicts_only = true;
    struct group_result of_function = judge_solvers(job, group, &choice, &unused);
    job->verdicts_only = false;
    function_weigh(&group->result, &of_function, FUNCTION_ADVICE);
}

static void judge_program(struct job *job, struct job_group *group)
{
    group->result = build_program(job)
                        ? judge_subject(job, &(struct subject){&job->request, &job->build}, group)
                        : group_refuse(&job->build.refusal, group->plan.test_count);
    job->shown = &job->build;
    enum function_reason reason =
        function_find_reason(&group->result, &job->build.program, &group->plan);
    if (reason == FUNCTION_ADVICE)
        advise_on_function(job, group);
    if (reason == FUNCTION_NOT_WANTED || reason == FUNCTION_ADVICE)
        return;
    const struct build *shown = job->shown;
    struct group_result of_function = judge_function(job, group, &shown);
    if (function_weigh(&group->result, &of_function, reason))
        job->shown = shown;
}

/* False for a failure of ours. */
static bool judge_group(struct job *job, struct job_group *group)
{
    struct group_result *result = &group->result;
    if (plan_wants_function(&group->plan))
        *result = judge_function(job, group, &job->shown);
    else
        judge_program(job, group);
    if (result->set.count ? test_set_got_nowhere(&result->set) : job->shown->compiler_failed)
        check_language(job, &group->plan, result);
    return result->report.verdict != VERDICT_JUDGE_ERROR;
}

/* Only a whole judgement can promise that the option would help. */
static void try_expecting_count(struct job *job, struct job_group *group)
{
    json_auto_t *settings = json_pack("{ss}", "expect", PLAN_COUNT_TEMPLATE);
    json_object_update_missing(settings, (json_t *)group->plan.settings);
    struct job_group of_count = {0};
    struct error unused;
    if (!plan_init(&of_count.plan, settings, &unused))
        return;
    const struct build *shown = job->shown;
    const struct plan *checked_limits = job->checked_limits;
    judge_group(job, &of_count);
    job->shown = shown;
    job->checked_limits = checked_limits;
    recursion_enforce(&of_count.result, &of_count.plan);
    group->result.accepted_by.expect = verdict_passes(of_count.result.report.verdict);
    group_result_deinit(&of_count.result);
    if (group->result.accepted_by.expect)
        report_add_note(&group->result.report, ADVICE_EXPECT_COUNT ".");
}

int job_largest_size(const struct job_group *group)
{
    return plan_last_puzzle(&group->plan)->disks;
}

/*
 * Hidden groups come last, so that nothing in them can change or show in a visible one. Otherwise
 * the largest puzzles come first, since they show best how the program writes its moves.
 */
static bool comes_before(const struct job_group *one, const struct job_group *other)
{
    return one->hidden != other->hidden ? other->hidden
                                        : job_largest_size(one) > job_largest_size(other);
}

/* NULL once all are judged. */
static struct job_group *next_group(const struct job *job)
{
    struct job_group *next = NULL;
    for (struct job_group *group = job->groups; group < job->groups + job->group_count; group++)
        if (!group->turn && (!next || comes_before(group, next)))
            next = group;
    return next;
}

void job_fail(struct job *job, const char *message)
{
    struct refusal refusal;
    refusal_set(&refusal, VERDICT_JUDGE_ERROR, "%s", message);
    for (struct job_group *group = job->groups; group < job->groups + job->group_count; group++)
        replace_result(&group->result, &refusal, &group->plan);
}

static void begin(struct job *job)
{
    if (job->solvers.request)
        return;
    job->request.memory_bytes = next_group(job)->plan.memory_bytes;
    job->solvers = (struct solvers){.request = &job->request, .confined = job->confined};
    job->locator.solvers = &job->solvers;
}

void job_run(struct job *job)
{
    begin(job);
    struct job_group *group;
    for (size_t turn = 1; (group = next_group(job)); group->turn = turn++) {
        bool judged = judge_group(job, group);
        /* Otherwise a program could learn about a hidden group by whether it used an attempt. */
        if (turn == 1 || !group->hidden)
            check_support(job, &group->plan, &group->result);
        if (!group->hidden)
            job->shown_visible = job->shown;
        if (!judged) {
            job_fail(job, group->result.report.message);
            return;
        }
    }
    for (group = job->groups; group < job->groups + job->group_count; group++) {
        recursion_enforce(&group->result, &group->plan);
        if (!job->verdicts_only && group->result.set.mistake == MISTAKE_COUNT_ONLY &&
            group->plan.exercise->kind == EXERCISE_MOVES)
            try_expecting_count(job, group);
    }
}

void job_run_extra(struct job *job, struct job_group *group)
{
    begin(job);
    judge_group(job, group);
}

void job_skip(struct job *job)
{
    for (struct job_group *group = job->groups; group < job->groups + job->group_count; group++)
        replace_result(&group->result, &(struct refusal){.verdict = VERDICT_UNSUPPORTED},
                       &group->plan);
}
