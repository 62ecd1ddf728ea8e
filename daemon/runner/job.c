#include "job.h"

#include <stdlib.h>

#include "base/memory.h"
#include "judge/learn.h"
#include "judge/sample.h"

void job_init(struct job *job, size_t group_count)
{
    *job = (struct job){
        .groups = memory_new(group_count + 1, sizeof *job->groups),
        .group_count = group_count,
        .build.sandbox.socket = -1,
    };
}

void job_deinit(struct job *job)
{
    build_deinit(&job->build);
    for (size_t i = 0; i < job->group_count; i++)
        group_result_deinit(&job->groups[i].result);
    free(job->groups);
    free(job->request.files.files);
    free(job->request.with.files);
    string_list_deinit(&job->request.languages);
}

static bool have_same_limits(const struct plan *one, const struct plan *other)
{
    return one->cpu_ms == other->cpu_ms && one->wall_ms == other->wall_ms &&
           one->memory_bytes == other->memory_bytes;
}

/* Before a program that got nowhere is blamed, one that is known to be right must get through. */
static bool check_language(struct job *job, const struct plan *plan)
{
    const struct recipe *recipe = job->build.program.recipe;
    if (!recipe_value(recipe, RECIPE_SAMPLE) ||
        (job->sampled && have_same_limits(job->sampled, plan)))
        return true;
    job->sampled = plan;
    struct refusal failure;
    struct sample sample = {job->request.recipes, recipe, job->confined, plan};
    return sample_judge(&sample, &failure) ||
           refusal_set(&job->build.refusal, VERDICT_JUDGE_ERROR,
                       "even a right %s program fails on this machine with these limits: %s",
                       recipe->name, failure.message);
}

/* The tests of the group that was judged last, of those that this one can learn from. */
static const struct test_set *find_earlier(const struct job *job, const struct job_group *group)
{
    const struct job_group *latest = NULL;
    for (const struct job_group *other = job->groups; other < job->groups + job->group_count;
         other++)
        if (other->turn > (latest ? latest->turn : 0) && !other->result.fixed_size &&
            learn_can_share(&other->plan, &group->plan))
            latest = other;
    return latest ? &latest->result.set : NULL;
}

static bool judge_with(struct job *job, struct job_group *group, const struct program *program)
{
    struct test_context context = {
        .sandbox = &job->build.sandbox, .program = program, .plan = &group->plan};
    bool judged = group_judge(&group->result, &context, find_earlier(job, group));
    test_context_deinit(&context);
    if (!judged)
        return build_fail(&job->build, &context.error);
    return !test_set_got_nowhere(&group->result.set) || check_language(job, &group->plan);
}

/* Some runtimes are told the memory limit in their command, and groups may differ in it. */
static bool judge_group(struct job *job, struct job_group *group)
{
    if (group->plan.memory_bytes == job->request.memory_bytes)
        return judge_with(job, group, &job->build.program);
    struct program_request request = job->request;
    request.memory_bytes = group->plan.memory_bytes;
    struct program program;
    bool judged =
        program_init(&program, &request, &job->build.refusal) && judge_with(job, group, &program);
    program_deinit(&program);
    return judged;
}

static int largest_size(const struct job_group *group)
{
    return group->plan.puzzles[group->plan.test_count - 1].disks;
}

/*
 * Hidden groups come last, so that nothing in them can change or show in a visible one. Otherwise
 * the largest puzzles come first, since they show best how the program writes its moves.
 */
static bool comes_before(const struct job_group *one, const struct job_group *other)
{
    return one->hidden != other->hidden ? other->hidden : largest_size(one) > largest_size(other);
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

static bool judge_groups(struct job *job)
{
    struct job_group *group;
    for (size_t turn = 1; (group = next_group(job)); group->turn = turn++)
        if (!judge_group(job, group))
            return false;
    return true;
}

static void refuse_groups(struct job *job)
{
    for (struct job_group *group = job->groups; group < job->groups + job->group_count; group++) {
        group_result_deinit(&group->result);
        group->result = group_refuse(&job->build.refusal, group->plan.test_count);
    }
}

static bool build_program(struct job *job)
{
    const struct plan *plan = &next_group(job)->plan;
    job->request.memory_bytes = plan->memory_bytes;
    if (build_init(&job->build, &job->request, job->confined))
        return true;
    if (job->build.compiler_failed)
        check_language(job, plan);
    return false;
}

void job_run(struct job *job)
{
    if (!build_program(job) || !judge_groups(job))
        refuse_groups(job);
}

void job_fail(struct job *job, const struct error *error)
{
    build_fail(&job->build, error);
    refuse_groups(job);
}
