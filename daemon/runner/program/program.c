/*
 * A submission becomes a program in four steps: identify each file's language, choose the files
 * that count, adapt them to this machine, and find the toolchain. What differs between languages
 * is in languages.ini.
 */
#include "program/program.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "languages/recipe.h"
#include "languages/regexp.h"
#include "program/adapt.h"
#include "program/fault.h"
#include "program/identify.h"
#include "program/toolchain.h"

static void take_files(struct program *program, struct source_set *sources)
{
    program->files = memory_new(sources->count, sizeof *program->files);
    for (size_t i = 0; i < sources->count; i++) {
        struct source_file *file = sources->files[i];
        if (file->dropped)
            continue;
        program->files[program->file_count++] = (struct program_file){
            .name = file->name, .data = file->data, .executable = file->executable};
        file->name = NULL;
        file->data = (struct buffer){0};
    }
}

static bool assemble(struct program *program, struct source_set *sources, json_t *recipes,
                     const struct program_request *request, struct program_fault *fault)
{
    struct selection selection;
    identify_files(sources, recipes);
    if (!selection_make(&selection, sources, recipes, request->languages, fault))
        return false;
    program->language = memory_printf("%s", recipe_value(selection.recipe, "name"));
    program->recipe = json_incref(json_object_get(recipes, program->language));
    program->has_entry = selection.main->has_entry;
    if (selection.rival)
        text_format(program->note, sizeof program->note, "judged %s; %s is a program too",
                    selection.main->name, selection.rival->name);
    if (!program->has_entry && recipe_has_word(selection.recipe, "entry-required", "yes"))
        return fault_no_main(fault);
    adapt_files(&selection, sources);
    if (!toolchain_prepare(program, &selection, sources, request->memory_bytes, fault))
        return false;
    take_files(program, sources);
    return true;
}

bool program_init(struct program *program, const struct program_request *request,
                  struct program_fault *fault)
{
    *program = (struct program){0};
    struct error error;
    json_t *recipes = recipe_load_all(request->recipes, &error);
    if (!recipes)
        return fault_set(fault, VERDICT_JUDGE_ERROR, "%s", error.message);
    struct source_set sources = {0};
    source_set_add_all(&sources, request->with, true);
    source_set_add_all(&sources, request->files, false);
    bool ok = assemble(program, &sources, recipes, request, fault);
    source_set_deinit(&sources);
    json_decref(recipes);
    return ok;
}

static void free_list(char **list)
{
    for (size_t i = 0; list && list[i]; i++)
        free(list[i]);
    free(list);
}

void program_deinit(struct program *program)
{
    for (size_t i = 0; i < program->file_count; i++) {
        free(program->files[i].name);
        buffer_deinit(&program->files[i].data);
    }
    free(program->files);
    free(program->language);
    free_list(program->compile);
    free_list(program->run);
    free_list(program->environment);
    free_list(program->mounts);
    json_decref(program->recipe);
    *program = (struct program){0};
}

static bool explain_unsupported(const json_t *recipe, const char *output,
                                struct program_fault *fault)
{
    const char *rule, *message;
    bool found = false;
    for (size_t i = 0; !found && (rule = recipe_line(recipe, "unsupported", i)); i++) {
        char *expression = recipe_split_rule(rule, &message);
        found = regexp_find(expression, output) >= 0;
        if (found)
            fault_set(fault, VERDICT_UNSUPPORTED, "%s", message);
        free(expression);
    }
    return found;
}

void program_explain_compile(const struct program *program, const char *output,
                             struct program_fault *fault)
{
    if (explain_unsupported(program->recipe, output, fault))
        return;
    if (recipe_matches(program->recipe, "no-main", output)) {
        fault_no_main(fault);
        return;
    }
    char *line = regexp_first_capture("^.*[Ee]rror\\b.*:.*|undefined reference.*", output);
    if (!line)
        line = regexp_first_capture("^.*:[0-9]+:.*", output);
    fault_set(fault, VERDICT_COMPILE_ERROR, "%s",
              line ? line + (strncmp(line, "./", 2) == 0 ? 2 : 0) : "the program does not compile");
    free(line);
}

enum program_symptom program_symptom(const struct program *program, const char *stderr_tail)
{
    if (recipe_matches(program->recipe, "too-deep", stderr_tail))
        return SYMPTOM_TOO_DEEP;
    if (recipe_matches(program->recipe, "out-of-memory", stderr_tail))
        return SYMPTOM_OUT_OF_MEMORY;
    if (recipe_matches(program->recipe, "end-of-input", stderr_tail))
        return SYMPTOM_END_OF_INPUT;
    return SYMPTOM_NONE;
}

bool program_has_entry(const struct program *program)
{
    return program->has_entry;
}

static json_t *sample_of(const json_t *recipe)
{
    struct buffer text = {0};
    const char *line, *package = recipe_value(recipe, "package");
    for (size_t i = 0; (line = recipe_line(recipe, "sample", i)); i++)
        buffer_printf(&text, "%s\n", line);
    json_t *extensions = recipe_words(recipe, "extensions");
    const char *extension = json_string_value(json_array_get(extensions, 0));
    json_t *sample =
        json_pack("{s:s, s:s, s:[{s:o, s:o}]}", "name", recipe_value(recipe, "name"), "package",
                  package ? package : "", "files", "name",
                  extension ? json_sprintf("sample.%s", extension) : json_string("sample"), "data",
                  json_string_nocheck(buffer_string(&text)));
    json_decref(extensions);
    buffer_deinit(&text);
    return sample;
}

json_t *program_samples(const char *recipes, struct error *error)
{
    json_t *all = recipe_load_all(recipes, error);
    if (!all)
        return NULL;
    json_t *samples = json_array();
    for (void *at = json_object_iter(all); at; at = json_object_iter_next(all, at))
        if (recipe_value(json_object_iter_value(at), "sample"))
            json_array_append_new(samples, sample_of(json_object_iter_value(at)));
    json_decref(all);
    return samples;
}
