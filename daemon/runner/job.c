#include "job.h"

#include <stdlib.h>

#include "base/memory.h"
#include "judge/group.h"
#include "program/build.h"
#include "wire/value.h"

struct stage {
    size_t index; /* in the job's groups */
    struct plan plan;
};

struct job {
    struct program_request request;
    struct stage *stages;
    size_t stage_count;
    struct build build;
    json_t *groups;
};

/* Hidden groups run last, so that nothing a program does in them can show in a visible one. */
static bool plan_stages(struct job *job, const json_t *groups)
{
    struct error error;
    bool planned = json_array_size(groups) > 0 || error_set(&error, ERROR_USAGE, "no tests given");
    job->stages = memory_new(json_array_size(groups) + 1, sizeof *job->stages);
    for (int hidden = 0; hidden <= 1; hidden++) {
        for (size_t i = 0; i < json_array_size(groups); i++) {
            const json_t *group = json_array_get(groups, i);
            if (value_flag(group, "hidden") != hidden)
                continue;
            struct stage *stage = &job->stages[job->stage_count++];
            stage->index = i;
            planned &= plan_init(&stage->plan, json_object_get(group, "settings"), &error);
            json_array_append_new(job->groups, json_null());
        }
    }
    return planned || build_fail(&job->build, &error);
}

static bool judge_with(struct job *job, const struct stage *stage, const struct program *program)
{
    struct test_context context = {
        .sandbox = &job->build.sandbox, .program = program, .plan = &stage->plan};
    json_t *group = group_judge(&context);
    test_context_deinit(&context);
    if (!group)
        return build_fail(&job->build, &context.error);
    json_array_set_new(job->groups, stage->index, group);
    return true;
}

/* Some runtimes are told the memory limit in their command, and groups may differ in it. */
static bool judge_stage(struct job *job, const struct stage *stage)
{
    if (stage->plan.memory_bytes == job->request.memory_bytes)
        return judge_with(job, stage, &job->build.program);
    struct program_request request = job->request;
    request.memory_bytes = stage->plan.memory_bytes;
    struct program program;
    bool judged =
        program_init(&program, &request, &job->build.fault) && judge_with(job, stage, &program);
    program_deinit(&program);
    return judged;
}

static bool judge_stages(struct job *job, bool confined)
{
    job->request.memory_bytes = job->stages[0].plan.memory_bytes;
    bool judged = build_init(&job->build, &job->request, confined);
    for (size_t i = 0; judged && i < job->stage_count; i++)
        judged = judge_stage(job, &job->stages[i]);
    return judged;
}

static json_t *encode_result(const struct job *job)
{
    const struct build *build = &job->build;
    const struct buffer *output = &build->compiler_output;
    return json_pack("{ss? so? sO sb}", "language", build->program.language, "compiler_output",
                     output->length ? value_clean_text(output->data, output->length) : NULL,
                     "groups", job->groups, "sandbox_failed", build->sandbox_failed);
}

json_t *job_judge(const json_t *request)
{
    struct job job = {
        .request = {.files = json_object_get(request, "files"),
                    .with = json_object_get(request, "with"),
                    .recipes = value_string(request, "recipes")},
        .build.sandbox.socket = -1,
        .groups = json_array(),
    };
    if (value_has(request, "languages"))
        job.request.languages = json_object_get(request, "languages");
    bool judged = plan_stages(&job, json_object_get(request, "groups")) &&
                  judge_stages(&job, job_is_confined(request));
    for (size_t i = 0; !judged && i < job.stage_count; i++)
        json_array_set_new(job.groups, job.stages[i].index,
                           group_refuse(&job.build.fault, job.stages[i].plan.test_count));

    json_t *result = encode_result(&job);
    build_deinit(&job.build);
    json_decref(job.groups);
    free(job.stages);
    return result;
}
