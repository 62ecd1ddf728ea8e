#include "judge/sample.h"

#include <stdlib.h>

#include "base/memory.h"
#include "judge/test_run.h"
#include "program/build.h"

static char *name_file(const struct recipe *recipe)
{
    struct string_list extensions = recipe_words(recipe, RECIPE_EXTENSIONS);
    char *name = extensions.count ? memory_printf("sample.%s", extensions.items[0])
                                  : memory_printf("sample");
    string_list_deinit(&extensions);
    return name;
}

static bool build_sample(struct build *build, const struct sample *sample, uint64_t memory_bytes)
{
    struct buffer text = {0};
    const char *line;
    for (size_t i = 0; (line = recipe_line(sample->recipe, RECIPE_SAMPLE, i)); i++)
        buffer_printf(&text, "%s\n", line);
    char *name = name_file(sample->recipe);
    struct source_upload file = {.name = name, .bytes = text.data, .length = text.length};
    struct program_request request = {
        .files = {&file, 1}, .recipes = sample->recipes, .memory_bytes = memory_bytes};
    bool built = build_init(build, &request, sample->confined);
    free(name);
    buffer_deinit(&text);
    return built;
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
bool sample_judge(const struct sample *sample, struct refusal *failure)
{
    json_auto_t *settings = json_pack("{ss}", "disks", "1");
    struct plan plan;
    struct error error;
    if (!plan_init(&plan, settings, &error))
        return fail(failure, error.message, &(struct buffer){0});
    if (sample->limits) {
        plan.cpu_ms = sample->limits->cpu_ms;
        plan.wall_ms = sample->limits->wall_ms;
        plan.memory_bytes = sample->limits->memory_bytes;
    }
    SCOPED(build) build = {0};
    if (build_sample(&build, sample, plan.memory_bytes))
        return run_sample(&build, &plan, failure);
    fail(failure, build.refusal.message, &build.compiler_output);
    failure->not_installed = build.refusal.not_installed;
    return false;
}
