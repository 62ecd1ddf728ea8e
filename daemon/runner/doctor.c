#include "doctor.h"

#include <string.h>

#include "base/memory.h"
#include "judge/language_check.h"
#include "program/outline.h"
#include "program/toolchain.h"
#include "sandbox/sandbox.h"
#include "wire/value.h"

struct doctor {
    struct recipe_set recipes;
    bool confined;
    bool can_run;
};

static json_t *examine_sandbox(bool confined)
{
    struct sandbox sandbox;
    struct error error;
    bool ok = sandbox_init(&sandbox, &(struct sandbox_setup){.confined = confined}, &error);
    sandbox_deinit(&sandbox);
    const char *state = confined ? "bubblewrap and seccomp work" : "turned off by --no-sandbox";
    return json_pack("{sb ss}", "ok", ok, "message", ok ? state : error.message);
}

static json_t *encode_untried(const char *name, const char *package, const char *message)
{
    return json_pack("{ss sb sn ss? ss}", "name", name, "ok", false, "installed", "package",
                     package, "message", message);
}

/* `failure` is NULL if it works. */
static json_t *encode_finding(const struct doctor *doctor, const char *name, const char *package,
                              const struct refusal *failure)
{
    if (!doctor->can_run)
        return encode_untried(name, package, "not tried, because the sandbox does not work");
    return json_pack("{ss sb sb ss ss}", "name", name, "ok", !failure, "installed",
                     !failure || !failure->not_installed, "package", package, "message",
                     failure ? failure->message : "works");
}

static json_t *examine_language(const struct doctor *doctor, const struct recipe *recipe)
{
    struct refusal failure = {0};
    struct language_check check = {&doctor->recipes, recipe, doctor->confined};
    bool ok = doctor->can_run && language_check_run(&check, &failure);
    const char *package = recipe_value(recipe, RECIPE_PACKAGE);
    return encode_finding(doctor, recipe->name, package ? package : "", ok ? NULL : &failure);
}

static json_t *examine_languages(const struct doctor *doctor)
{
    json_t *languages = json_array();
    for (size_t i = 0; i < doctor->recipes.count; i++) {
        const struct recipe *recipe = &doctor->recipes.recipes[i];
        if (recipe_value(recipe, RECIPE_SAMPLE))
            json_array_append_new(languages, examine_language(doctor, recipe));
    }
    return languages;
}

/* Other programs are also called ctags, so it is not enough that one is there. */
static bool try_ctags(const struct doctor *doctor, struct refusal *failure)
{
    const char *text = "void solve(int disks) {}\n";
    struct source_upload file = {.name = "sample.c", .bytes = text, .length = strlen(text)};
    struct program_request request = {.files = {&file, 1}, .recipes = &doctor->recipes};
    SCOPED(outline) outline = {0};
    return outline_init(&outline, &request, doctor->confined, failure) &&
           (outline.count == 1 ||
            refusal_set(failure, VERDICT_JUDGE_ERROR,
                        "it lists no functions: apt install " TOOLCHAIN_OUTLINE_PACKAGE));
}

static json_t *examine_tools(const struct doctor *doctor)
{
    struct refusal failure = {0};
    bool ok = doctor->can_run && try_ctags(doctor, &failure);
    return json_pack(
        "[o]", encode_finding(doctor, "ctags", TOOLCHAIN_OUTLINE_PACKAGE, ok ? NULL : &failure));
}

json_t *doctor_examine(const char *site_recipes, bool confined)
{
    json_t *sandbox = examine_sandbox(confined);
    struct doctor doctor = {.confined = confined, .can_run = value_flag(sandbox, "ok")};
    struct error error;
    bool has_recipes = recipe_set_init(&doctor.recipes, site_recipes, &error);
    json_t *languages = has_recipes
                            ? examine_languages(&doctor)
                            : json_pack("[o]", encode_untried("recipes", NULL, error.message));
    json_t *tools = has_recipes ? examine_tools(&doctor) : json_array();
    recipe_set_deinit(&doctor.recipes);
    return json_pack("{so so so}", "sandbox", sandbox, "languages", languages, "tools", tools);
}
