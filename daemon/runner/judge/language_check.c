#include "judge/language_check.h"

#include "base/memory.h"
#include "judge/test_run.h"
#include "program/build.h"

static bool build_sample(struct build *build, const struct language_check *check,
                         uint64_t memory_bytes)
{
    SCOPED(source_sample) source;
    source_sample_init(&source, check->recipe);
    struct program_request request = {
        .files = {&source.file, 1}, .recipes = check->recipes, .memory_bytes = memory_bytes};
    return build_init(build, &request, check->confined);
}

static bool fail(struct refusal *failure, const char *cause, struct buffer *complaint)
{
    return refusal_set(failure, VERDICT_JUDGE_ERROR, "%s%s%s", cause, complaint->length ? ": " : "",
                       buffer_string(complaint));
}

static bool run_sample(const struct build *build, const struct plan *plan, struct refusal *failure)
{
    struct test_context context = {
        .sandbox = &build->sandbox, .program = &build->program, .plan = plan};
    struct test_run *test =
        test_run_new(&context, &plan->puzzles[0], &(struct judge_options){plan->puzzles[0]});
    bool passed = verdict_passes(test->report.verdict) ||
                  fail(failure, test->report.message, &test->execution.errors);
    test_run_free(test);
    test_context_deinit(&context);
    return passed;
}

/* A sample prints the one move that one disk needs. */
bool language_check_run(const struct language_check *check, struct refusal *failure)
{
    json_auto_t *settings = json_pack("{ss}", "disks", "1");
    struct plan plan;
    struct error error;
    if (!plan_init(&plan, settings, &error))
        return fail(failure, error.message, &(struct buffer){0});
    if (check->limits) {
        plan.cpu_ms = check->limits->cpu_ms;
        plan.wall_ms = check->limits->wall_ms;
        plan.memory_bytes = check->limits->memory_bytes;
    }
    SCOPED(build) build = {0};
    if (build_sample(&build, check, plan.memory_bytes))
        return run_sample(&build, &plan, failure);
    fail(failure, build.refusal.message, &build.compiler_output);
    failure->not_installed = build.refusal.not_installed;
    return false;
}
