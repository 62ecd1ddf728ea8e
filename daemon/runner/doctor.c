#include "doctor.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "job_json.h"
#include "wire/value.h"

static json_t *examine_sandbox(bool confined)
{
    struct sandbox sandbox;
    struct error error;
    bool ok = sandbox_init(&sandbox, &(struct sandbox_setup){.confined = confined}, &error);
    sandbox_deinit(&sandbox);
    const char *state = confined ? "bubblewrap and seccomp work" : "turned off by --no-sandbox";
    return json_pack("{sb ss}", "ok", ok, "message", ok ? state : error.message);
}

static json_t *encode_language(const char *name, bool ok, const char *package, const char *message)
{
    return json_pack("{ss sb sn ss? ss}", "name", name, "ok", ok, "installed", "package", package,
                     "message", message);
}

static char *sample_name(const struct recipe *recipe)
{
    struct string_list extensions = recipe_words(recipe, RECIPE_EXTENSIONS);
    char *name = extensions.count ? memory_printf("sample.%s", extensions.items[0])
                                  : memory_printf("sample");
    string_list_deinit(&extensions);
    return name;
}

/* A sample prints the one move that one disk needs. */
static void run_sample(struct job *job, const struct recipe *recipe)
{
    struct buffer text = {0};
    const char *line;
    for (size_t i = 0; (line = recipe_line(recipe, RECIPE_SAMPLE, i)); i++)
        buffer_printf(&text, "%s\n", line);
    char *name = sample_name(recipe);
    struct source_upload *file = memory_new(1, sizeof *file);
    *file = (struct source_upload){.name = name, .bytes = text.data, .length = text.length};
    job->request.files = (struct source_uploads){file, 1};

    json_auto_t *settings = json_pack("{ss}", "disks", "1");
    struct error error;
    if (plan_init(&job->groups[0].plan, settings, &error))
        job_run(job);
    else
        job_fail(job, &error);
    free(name);
    buffer_deinit(&text);
}

/* What the runtime or else the compiler printed, as a new text; not a string if it is nothing. */
static json_t *complaint_of(const struct job *job)
{
    const struct test_set *set = &job->groups[0].result.set;
    const struct buffer *output = &job->build.compiler_output;
    if (set->count)
        return job_json_encode_errors(&set->tests[0]->execution.errors);
    return output->length ? value_clean_text(output->data, output->length) : NULL;
}

static void describe_failure(const struct job *job, char message[REPORT_TEXT_SIZE])
{
    json_auto_t *complaint = complaint_of(job);
    const char *said = json_is_string(complaint) ? json_string_value(complaint) : "";
    text_format(message, REPORT_TEXT_SIZE, "%s%s%s", job->groups[0].result.report.message,
                said[0] ? ": " : "", said);
}

static const char *package_of(const struct recipe *recipe)
{
    const char *package = recipe_value(recipe, RECIPE_PACKAGE);
    return package ? package : "";
}

static json_t *examine_language(const struct recipe_set *recipes, const struct recipe *recipe,
                                bool confined)
{
    struct job job;
    job_init(&job, 1);
    job.request.recipes = recipes;
    job.confined = confined;
    run_sample(&job, recipe);
    bool ok = verdict_passes(job.groups[0].result.report.verdict);
    char message[REPORT_TEXT_SIZE] = "works";
    if (!ok)
        describe_failure(&job, message);
    json_t *finding = encode_language(recipe->name, ok, package_of(recipe), message);
    json_object_set_new(finding, "installed", json_boolean(!job.build.refusal.not_installed));
    job_deinit(&job);
    return finding;
}

static json_t *examine_languages(const struct recipe_set *recipes, bool confined, bool can_run)
{
    json_t *languages = json_array();
    for (size_t i = 0; i < recipes->count; i++) {
        const struct recipe *recipe = &recipes->recipes[i];
        if (!recipe_value(recipe, RECIPE_SAMPLE))
            continue;
        json_array_append_new(languages,
                              can_run ? examine_language(recipes, recipe, confined)
                                      : encode_language(recipe->name, false, package_of(recipe),
                                                        "not tried, for want of a sandbox"));
    }
    return languages;
}

json_t *doctor_examine(const char *site_recipes, bool confined)
{
    struct recipe_set recipes;
    struct error error;
    json_t *sandbox = examine_sandbox(confined);
    json_t *languages =
        recipe_set_init(&recipes, site_recipes, &error)
            ? examine_languages(&recipes, confined, value_flag(sandbox, "ok"))
            : json_pack("[o]", encode_language("recipes", false, NULL, error.message));
    recipe_set_deinit(&recipes);
    return json_pack("{so so}", "sandbox", sandbox, "languages", languages);
}
