#include "doctor.h"

#include "judge/sample.h"
#include "sandbox/sandbox.h"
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

static const char *package_of(const struct recipe *recipe)
{
    const char *package = recipe_value(recipe, RECIPE_PACKAGE);
    return package ? package : "";
}

static json_t *examine_language(const struct recipe_set *recipes, const struct recipe *recipe,
                                bool confined)
{
    struct refusal failure = {0};
    bool ok = sample_judge(&(struct sample){recipes, recipe, confined}, &failure);
    json_t *finding =
        encode_language(recipe->name, ok, package_of(recipe), ok ? "works" : failure.message);
    json_object_set_new(finding, "installed", json_boolean(!failure.not_installed));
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
