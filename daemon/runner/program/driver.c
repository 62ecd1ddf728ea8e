#include "program/driver.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "languages/regexp.h"
#include "program/adapt.h"
#include "program/code.h"
#include "program/place.h"

/* Fewer letters of a message than this may well be in a driver by chance. */
enum { LEAST_QUOTED = 6 };

static bool names_students_code(const struct source_set *sources, const char *name)
{
    for (size_t i = 0; i < sources->count; i++)
        if (!sources->files[i]->from_teacher && string_list_has(&sources->files[i]->names, name))
            return true;
    return strcmp(name, SOURCE_ALIAS) == 0;
}

bool driver_only_starts(const struct selection *selection, const struct source_set *sources)
{
    const char *start = recipe_value(selection->recipe, RECIPE_STARTS_PROGRAM),
               *comments = recipe_value(selection->recipe, RECIPE_COMMENTS);
    char *text = code_without_comments(buffer_string(&selection->main->data), comments);
    struct buffer rest = {0};
    buffer_append_string(&rest, text);
    regexp_replace(&rest, start, "");
    char *other_code = code_mask(buffer_string(&rest), comments);
    bool starts = false;
    struct regexp_search search;
    for (regexp_begin(&search, start, text); !starts && regexp_next(&search);) {
        char *name = regexp_capture(&search);
        starts = names_students_code(sources, name) && !code_has_word(other_code, name);
        free(name);
    }
    regexp_end(&search);
    free(other_code);
    buffer_deinit(&rest);
    free(text);
    return starts;
}

static bool is_students(const struct source_file *file)
{
    return !file->from_teacher && !file->dropped && !text_starts_with(file->name, SHIMS_DIRECTORY);
}

/* True in a language such as C, if no file of the student's is included by another file. */
static bool compiles_apart(const struct recipe *recipe, const struct source_set *sources)
{
    for (size_t i = 0; i < sources->count; i++)
        if (is_students(sources->files[i]) && sources->files[i]->included)
            return false;
    return recipe_value(recipe, RECIPE_INCLUDE) != NULL;
}

void driver_prepare(struct program *program, const struct selection *selection,
                    const struct source_set *sources)
{
    program->is_driven = selection->is_driven;
    program->compiles_teacher_apart = compiles_apart(selection->recipe, sources);
    if (!selection->is_driven)
        return;
    struct buffer names = {0};
    buffer_append_string(&names, "HANOI_STUDENT_FILES=");
    for (size_t i = 0; i < sources->count; i++)
        if (is_students(sources->files[i]))
            buffer_printf(&names, "%s\n", sources->files[i]->name);
    string_list_take(&program->environment, buffer_string(&names));
}

/* With no line in its message, an error is the teacher's if its first words are in their files. */
static bool is_quoted(const struct program *program, const char *message)
{
    size_t length = strcspn(message, "0123456789");
    for (size_t i = 0; length >= LEAST_QUOTED && i < program->file_count; i++) {
        const struct sandbox_file *file = &program->files[i];
        if (string_list_has(&program->teacher_files, file->name) &&
            memmem(file->data.data, file->data.length, message, length))
            return true;
    }
    return false;
}

bool driver_raised(const struct program *program, const char *errors)
{
    const char *file = place_innermost_mention(program, errors).name;
    if (file)
        return string_list_has(&program->teacher_files, file);
    char *message = driver_message(program, errors);
    bool quoted = message && is_quoted(program, message);
    free(message);
    return quoted;
}

char *driver_message(const struct program *program, const char *errors)
{
    const char *expression;
    for (size_t i = 0; (expression = recipe_line(program->recipe, RECIPE_ERROR_MESSAGE, i)); i++) {
        char *message = regexp_first_capture(expression, errors);
        if (message)
            return message;
    }
    size_t end = strlen(errors);
    while (end > 0 && isspace((unsigned char)errors[end - 1]))
        end--;
    const char *feed = memrchr(errors, '\n', end), *start = feed ? feed + 1 : errors;
    return end ? memory_string(start, (size_t)(errors + end - start)) : NULL;
}

void driver_explain_compile(const struct program *program, const char *output,
                            struct refusal *refusal)
{
    const char *file = place_first_mention(program, refusal->message).name;
    if (!file && recipe_matches(program->recipe, RECIPE_SYNTAX_ERROR, refusal->message))
        file = place_first_mention(program, output).name;
    if (!file || !string_list_has(&program->teacher_files, file))
        return;
    struct refusal cause = *refusal;
    /* A missing header or an unknown name may be one that the student should have written. */
    if (recipe_matches(program->recipe, RECIPE_SYNTAX_ERROR, cause.message) ||
        (program->compiles_teacher_apart && strstr(cause.message, ": error: ")))
        refusal_set(refusal, VERDICT_JUDGE_ERROR, "the teacher's file %s does not compile: %s",
                    file, cause.message);
    else
        refusal_set(refusal, VERDICT_COMPILE_ERROR,
                    "the teacher's file does not compile with this submission: %s", cause.message);
}
