#include "program/recursion_probe.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "program/code.h"
#include "program/tool.h"

enum { KEPT_NAMES = 64 * 1024 };

/* Appends the names of the functions in the teacher's files, or in the student's. */
static bool list_functions(struct buffer *names, const struct program *program,
                           const struct sandbox *sandbox, bool of_teacher)
{
    SCOPED(string_list) command = recipe_words(program->recipe, RECIPE_FUNCTION_NAMES);
    if (!command.count)
        return false;
    for (size_t i = 0; i < program->file_count; i++) {
        const char *name = program->files[i].name;
        if (name[0] != '.' && string_list_has(&program->teacher_files, name) == of_teacher)
            string_list_take(&command, memory_printf("./%s", name));
    }
    struct tool tool = {
        .command = &command, .runs_as_test = true, .output = names, .most_bytes = KEPT_NAMES};
    struct error unused;
    return tool_run(&tool, program, sandbox, &unused) && tool_succeeded(&tool) && !tool.overflowed;
}

/* A name that both define counts as the student's, whose recursion must never be missed. */
static bool add_teacher_functions(struct buffer *out, const struct program *program,
                                  const struct sandbox *sandbox)
{
    SCOPED(buffer) teachers = {0}, students = {0};
    if (!program->teacher_files.count)
        return true;
    if (!list_functions(&teachers, program, sandbox, true) ||
        !list_functions(&students, program, sandbox, false))
        return false;
    for (char *rest = buffer_string(&teachers), *name; (name = strsep(&rest, "\n"));)
        if (name[0] && !code_has_word(buffer_string(&students), name))
            buffer_printf(out, "%s\n", name);
    return true;
}

static bool add_variable(struct string_list *environment, const char *word,
                         const struct program *program, const struct sandbox *sandbox)
{
    const char *value = strchr(word, '=') + 1;
    struct buffer out = {0};
    bool added = true;
    buffer_append(&out, word, (size_t)(value - word));
    if (strcmp(value, "{teacher-files}") == 0)
        for (size_t i = 0; i < program->teacher_files.count; i++)
            buffer_printf(&out, "%s\n", program->teacher_files.items[i]);
    else if (strcmp(value, "{teacher-functions}") == 0)
        added = add_teacher_functions(&out, program, sandbox);
    else
        buffer_append_string(&out, value);
    string_list_take(environment, buffer_string(&out));
    return added;
}

static void add_from(struct string_list *list, const struct string_list *words, size_t first)
{
    for (size_t i = first; i < words->count; i++)
        string_list_add(list, words->items[i]);
}

bool recursion_probe_init(struct recursion_probe *probe, const struct program *program,
                          const struct sandbox *sandbox, struct recursion_cuts cuts)
{
    probe->program = *program;
    struct string_list *run = &probe->program.run, *environment = &probe->program.environment;
    *run = *environment = (struct string_list){0};
    string_list_add(run, program->run.items[0]);
    add_from(environment, &program->environment, 0);
    string_list_take(environment, memory_printf("HANOI_PROBE=%" PRIu64 " %" PRIu64, cuts.cut_after,
                                                cuts.stop_after));
    for (size_t i = 0; i < program->recursion_probe.count; i++) {
        const char *word = program->recursion_probe.items[i];
        if (word[0] == '-' || !strchr(word, '='))
            string_list_add(run, word);
        else if (!add_variable(environment, word, program, sandbox))
            return false;
    }
    add_from(run, &program->run, 1);
    return true;
}

void recursion_probe_deinit(struct recursion_probe *probe)
{
    string_list_deinit(&probe->program.run);
    string_list_deinit(&probe->program.environment);
}

/* A probe writes its counts whenever they change, since a program can end in any way. */
bool recursion_probe_read(struct buffer *report, struct recursion_counts *counts)
{
    char *text = buffer_string(report), *end = strrchr(text, '\n');
    if (!end)
        return false;
    *end = '\0';
    char *last = strrchr(text, '\n'), *rest = last ? last + 1 : text;
    uint64_t *const fields[] = {&counts->recursions, &counts->longest, &counts->cuts};
    for (size_t i = 0; i < LENGTH_OF(fields); i++)
        if (!rest || !text_to_number(strsep(&rest, " "), UINT32_MAX, fields[i]))
            return false;
    return true;
}
