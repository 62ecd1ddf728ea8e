#include "program/convert.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "program/build.h"
#include "program/tool.h"
#include "submission/clutter.h"

enum { MOST_BYTES = 1 << 20 };

void conversions_deinit(struct conversions *conversions)
{
    string_list_deinit(&conversions->texts);
}

static const struct recipe *find_recipe(const struct recipe_set *recipes, const char *name)
{
    while (text_skip_prefix(&name, "./"))
        continue;
    for (size_t i = recipes->count; i-- > 0;) {
        const struct recipe *recipe = &recipes->recipes[i];
        if (recipe_value(recipe, RECIPE_CONVERT) &&
            recipe_matches(recipe, RECIPE_CONVERT_FROM, name))
            return clutter_find(name, CLUTTER_NOT_BUILT) ? NULL : recipe;
    }
    return NULL;
}

/* NULL if the command gave source. */
static char *describe_failure(const struct tool *converter)
{
    const char *errors = buffer_string(converter->errors);
    if (converter->overflowed)
        return memory_strdup("holds more than 1 MiB of code");
    if (tool_succeeded(converter))
        return NULL;
    if (converter->end.cause != END_EXITED || !errors[0])
        return memory_strdup("could not be turned into source code");
    return memory_string(errors, strcspn(errors, "\n"));
}

static bool run_command(struct conversions *conversions, struct source_upload *upload,
                        const struct build *build, struct error *error)
{
    SCOPED(buffer) input = {0}, errors = {0};
    buffer_append(&input, upload->bytes, upload->length);
    struct buffer output = {0};
    struct tool converter = {.command = &build->program.run,
                             .input = &input,
                             .runs_as_test = true,
                             .output = &output,
                             .errors = &errors,
                             .most_bytes = MOST_BYTES};
    bool ran = tool_run(&converter, &build->program, &build->sandbox, error);
    char *convert_error = describe_failure(&converter), *source = buffer_string(&output);
    string_list_take(&conversions->texts, source);
    if (convert_error) {
        string_list_take(&conversions->texts, convert_error);
        upload->convert_error = convert_error;
    } else {
        upload->converted_to = build->program.recipe;
        upload->bytes = source;
        upload->length = strlen(source);
    }
    return ran;
}

/* The command gets the sandbox of an empty program in its language. */
static bool convert_file(struct conversions *conversions, struct source_upload *upload,
                         const struct recipe *recipe, const struct program_request *request,
                         bool confined, struct error *error)
{
    struct source_upload empty = {.name = "empty", .bytes = "", .converted_to = recipe};
    SCOPED(build) build;
    bool built = build_init(&build,
                            &(struct program_request){.files = {&empty, 1},
                                                      .recipes = request->recipes,
                                                      .memory_bytes = TOOL_MEMORY_BYTES,
                                                      .purpose = PROGRAM_CONVERT},
                            confined);
    conversions->sandbox_failed |= build.sandbox_failed;
    if (built)
        return run_command(conversions, upload, &build, error);
    if (!build.refusal.not_installed)
        return error_set(error, "system", "%s", build.refusal.message);
    /* If it comes to be the program, it is refused as any file in that language is. */
    empty.name = upload->name;
    *upload = empty;
    return true;
}

bool convert_files(struct conversions *conversions, struct program_request *request, bool confined,
                   struct error *error)
{
    for (size_t i = 0; i < request->files.count; i++) {
        struct source_upload *upload = &request->files.files[i];
        const struct recipe *recipe = find_recipe(request->recipes, upload->name);
        if (recipe && !convert_file(conversions, upload, recipe, request, confined, error))
            return false;
    }
    return true;
}
