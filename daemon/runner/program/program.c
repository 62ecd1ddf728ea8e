/*
 * A submission becomes a program in four steps: identify each file's language, choose the files
 * that count, adapt them to this machine, and find the toolchain. What differs between languages
 * is in common/languages/languages.ini.
 */
#include "program/program.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "languages/recipe.h"
#include "languages/regexp.h"
#include "program/adapt.h"
#include "program/code.h"
#include "program/driver.h"
#include "program/identify.h"
#include "program/outline.h"
#include "program/place.h"
#include "program/refusal.h"
#include "program/template.h"
#include "program/toolchain.h"

static void take_files(struct program *program, struct source_set *sources)
{
    program->files = memory_new(sources->count, sizeof *program->files);
    for (size_t i = 0; i < sources->count; i++) {
        struct source_file *file = sources->files[i];
        if (file->dropped)
            continue;
        if (file->from_teacher)
            string_list_add(&program->teacher_files, file->name);
        string_list_add(&program->uploaded_names, file->uploaded_name ? file->uploaded_name : "");
        program->files[program->file_count++] =
            (struct sandbox_file){.name = file->name,
                                  .data = file->data,
                                  .executable = file->executable,
                                  .compile_only = file->compile_only};
        file->name = NULL;
        file->data = (struct buffer){0};
    }
}

static void keep_source(struct program *program, const struct source_set *sources)
{
    const char *comments = recipe_value(program->recipe, RECIPE_COMMENTS);
    for (size_t i = 0; i < sources->count; i++) {
        struct source_file *file = sources->files[i];
        if (!file->is_text || !file->recipe || !file->code)
            continue;
        char *text = code_without_comments(buffer_string(&file->data), comments);
        buffer_printf(&program->text, "%s\n", text);
        buffer_printf(&program->code, "%s\n", file->code);
        buffer_string(&program->code);
        free(text);
    }
}

/* A teacher's file of that name is data for the exercise, and stays as it is. */
static void find_named_file(const struct program *program, const struct source_set *sources,
                            const char *names, char name[PROCESS_FILE_NAME_SIZE])
{
    char *expression = memory_printf("[\"'](\\./)?(%s)[\"']", names);
    char *found = regexp_first_capture(expression, program->text.length ? program->text.data : "");
    const struct source_file *file = found ? source_set_find(sources, found) : NULL;
    if (found && !(file && file->from_teacher))
        text_format(name, PROCESS_FILE_NAME_SIZE, "%s", found);
    free(found);
    free(expression);
}

static void choose_students_code(struct source_set *sources)
{
    for (size_t i = 0; i < sources->count; i++) {
        struct source_file *file = sources->files[i];
        file->chosen = (file->chosen || file->included) && file->is_text && !file->from_teacher &&
                       !file->dropped;
    }
}

/* The function's file becomes the main one, unless it is a header: the old one includes that. */
static void start_at(struct selection *selection, const struct source_set *sources,
                     const struct function *function)
{
    struct source_file *file = source_set_find(sources, function->file);
    if (file && file->chosen && file->recipe)
        selection->main = selection->student_main = file;
}

static bool assemble(struct program *program, struct source_set *sources,
                     const struct program_request *request, struct refusal *refusal)
{
    struct selection selection;
    identify_files(sources, request->recipes);
    if (!selection_make(&selection, sources, request->recipes, &request->languages,
                        request->purpose != PROGRAM_RUN, refusal))
        return false;
    program->recipe = selection.recipe;
    program->has_entry = selection.main->has_entry;
    program->has_driver = selection_has_driver(&selection);
    selection.is_driven = program->has_driver && !driver_only_starts(&selection, sources);
    if (selection.other_program)
        text_format(program->note, sizeof program->note,
                    "Only %s was judged, though %s is a program too.", selection.main->name,
                    selection.other_program->name);
    if (!selection.is_called && !program->has_entry &&
        recipe_has_word(selection.recipe, RECIPE_ENTRY_REQUIRED, "yes"))
        return refusal_no_main(refusal);
    keep_source(program, sources);
    find_named_file(program, sources, "[Ii]nput\\.txt|INPUT\\.TXT", program->input_file);
    find_named_file(program, sources, "[Oo]utput\\.txt|OUTPUT\\.TXT", program->output_file);
    adapt_files(&selection, sources);
    if (request->purpose == PROGRAM_OUTLINE)
        choose_students_code(sources);
    if (request->purpose == PROGRAM_CALL) {
        start_at(&selection, sources, request->function);
        if (!template_add_caller(&selection, sources, request, refusal))
            return false;
    }
    if (!toolchain_prepare(program, &selection, sources, request, refusal))
        return false;
    driver_prepare(program, &selection, sources);
    take_files(program, sources);
    return true;
}

bool program_init(struct program *program, const struct program_request *request,
                  struct refusal *refusal)
{
    *program = (struct program){0};
    struct source_set sources = {0};
    source_set_add_all(&sources, &request->with, true);
    source_set_add_all(&sources, &request->files, false);
    bool ok = assemble(program, &sources, request, refusal);
    source_set_deinit(&sources);
    return ok;
}

void program_deinit(struct program *program)
{
    for (size_t i = 0; i < program->file_count; i++) {
        free(program->files[i].name);
        buffer_deinit(&program->files[i].data);
    }
    free(program->files);
    string_list_deinit(&program->uploaded_names);
    buffer_deinit(&program->text);
    buffer_deinit(&program->code);
    string_list_deinit(&program->compile);
    string_list_deinit(&program->run);
    string_list_deinit(&program->environment);
    string_list_deinit(&program->recursion_probe);
    string_list_deinit(&program->warnings);
    string_list_deinit(&program->crash_lines);
    string_list_deinit(&program->cache_build);
    string_list_deinit(&program->cache_use);
    string_list_deinit(&program->teacher_files);
    string_list_deinit(&program->mounts);
    *program = (struct program){0};
}

struct sandbox_setup program_sandbox_setup(const struct program *program, bool confined)
{
    return (struct sandbox_setup){.files = program->files,
                                  .file_count = program->file_count,
                                  .mounts = program->mounts.items,
                                  .confined = confined};
}

bool program_is_unsupported(const struct program *program, const char *messages,
                            struct refusal *refusal)
{
    char *message = recipe_apply_first(program->recipe, RECIPE_UNSUPPORTED, messages);
    bool found = message != NULL;
    if (found)
        refusal_set(refusal, VERDICT_UNSUPPORTED, "%s", message);
    free(message);
    return found;
}

/* Some compilers give the place of an error on a line of its own. */
static void place_error(const struct program *program, const char *output, struct refusal *refusal)
{
    bool is_placed = regexp_find(":[0-9]+:", refusal->message) >= 0;
    struct mention mention = place_first_mention(program, is_placed ? refusal->message : output);
    struct place place = place_of(program, mention.name, mention.line);
    if (!place.file || refusal->verdict != VERDICT_COMPILE_ERROR)
        return;
    text_format(refusal->file, sizeof refusal->file, "%s", place.file);
    refusal->line = place.line;
}

void program_explain_compile(const struct program *program, const char *output,
                             struct refusal *refusal)
{
    if (program_is_unsupported(program, output, refusal))
        return;
    if (recipe_matches(program->recipe, RECIPE_NO_MAIN, output)) {
        refusal_no_main(refusal);
        return;
    }
    char *line = regexp_first_capture("^.*[Ee]rror\\b.*:.*|undefined reference.*", output);
    if (!line)
        line = regexp_first_capture("^.*:[0-9]+:.*", output);
    const char *message = line ? line : "the program does not compile";
    text_skip_prefix(&message, "./");
    refusal_set(refusal, VERDICT_COMPILE_ERROR, "%s", message);
    free(line);
    driver_explain_compile(program, output, refusal);
    place_error(program, output, refusal);
}

enum program_symptom program_symptom(const struct program *program, const char *stderr_tail,
                                     bool failed)
{
    bool uncaught = recipe_matches(program->recipe, RECIPE_QUIET_FAILURE, stderr_tail);
    if (!failed && !uncaught)
        return SYMPTOM_NONE;
    if (recipe_matches(program->recipe, RECIPE_TOO_DEEP, stderr_tail))
        return SYMPTOM_TOO_DEEP;
    if (recipe_matches(program->recipe, RECIPE_OUT_OF_MEMORY, stderr_tail))
        return SYMPTOM_OUT_OF_MEMORY;
    if (recipe_matches(program->recipe, RECIPE_END_OF_INPUT, stderr_tail))
        return SYMPTOM_END_OF_INPUT;
    uncaught |= recipe_matches(program->recipe, RECIPE_UNCAUGHT, stderr_tail);
    return uncaught ? SYMPTOM_UNCAUGHT : SYMPTOM_NONE;
}
