#include "program/adapt.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "languages/recipe.h"
#include "languages/regexp.h"
#include "program/code.h"
#include "submission/filename.h"
#include "system/embedded.h"

/* The build makes these: everything under shims/, and the compiled ones among them. */
extern const struct embedded_file shims_files[], shims_objects[];

static bool is_in_language(const struct selection *selection, const struct source_file *file)
{
    return file->is_text && !file->dropped && source_fits(file, selection->recipe);
}

/* The length of the directory, with its slash, that holds all of the student's code. */
static size_t common_directory(const struct selection *selection, const struct source_set *sources)
{
    struct shared_folder shared = {0};
    filename_share_folder(&shared, selection->student_main->name);
    for (size_t i = 0; i < sources->count; i++) {
        const struct source_file *file = sources->files[i];
        if (!file->from_teacher && is_in_language(selection, file))
            filename_share_folder(&shared, file->name);
    }
    return shared.length;
}

/* Where one of the recipe's `project-files` begins in a path, or NULL. */
static const char *find_project_file(const struct recipe *recipe, const char *path)
{
    for (const char *part = path; *part; part += *part == '/') {
        char *name = memory_string(part, strcspn(part, "/"));
        bool found = recipe_has_word(recipe, RECIPE_PROJECT_FILES, name);
        free(name);
        if (found)
            return part;
        part += strcspn(part, "/");
    }
    return NULL;
}

/* Brings the code to the top, beside the teacher's files and where the program runs. */
static void move_to_top(const struct selection *selection, struct source_set *sources)
{
    size_t length = common_directory(selection, sources);
    char *directory = memory_string(selection->student_main->name, length);
    for (size_t i = 0; i < sources->count; i++) {
        struct source_file *file = sources->files[i];
        if (file->from_teacher)
            continue;
        const char *kept = text_starts_with(file->name, directory)
                               ? file->name + length
                               : find_project_file(selection->recipe, file->name);
        if (kept)
            memmove(file->name, kept, strlen(kept) + 1);
        else
            file->dropped = true;
    }
    free(directory);
}

static char *alias_of(const struct source_file *file)
{
    return memory_printf("%s.%s", SOURCE_ALIAS, source_extension(file));
}

/* Of two files with one name the teacher's wins. The student's main file is renamed, not lost. */
static void resolve_name_clashes(const struct selection *selection, struct source_set *sources)
{
    for (size_t i = 0; i < sources->count; i++) {
        struct source_file *file = sources->files[i];
        if (file->dropped || source_set_find(sources, file->name) == file)
            continue;
        char *base = alias_of(file);
        file->dropped = file != selection->student_main || !source_set_rename(sources, file, base);
        free(base);
    }
}

static struct source_file *find_included(const struct selection *selection,
                                         const struct source_set *sources,
                                         const struct source_file *user, const char *path)
{
    char *near = source_beside(user, path);
    struct source_file *found = source_set_find(sources, near);
    free(near);
    const char *base = filename_base(path);
    for (size_t i = 0; i < sources->count && !found; i++) {
        struct source_file *file = sources->files[i];
        if (!file->dropped && file->is_text && file != user &&
            strcasecmp(source_base(file), base) == 0)
            found = file;
    }
    bool aliased = user->from_teacher && text_starts_with(base, SOURCE_ALIAS ".");
    return !found && aliased ? selection->student_main : found;
}

/* Windows ignores case and takes either slash, and an IDE finds a header in any of its folders. */
static void append_include(struct buffer *out, const struct selection *selection,
                           const struct source_set *sources, const struct source_file *user,
                           char *path)
{
    for (char *at = path; (at = strchr(at, '\\'));)
        *at = '/';
    bool is_system = out->length > 0 && out->data[out->length - 1] == '<';
    struct source_file *file = find_included(selection, sources, user, path);
    if (file && (!is_system || strcmp(file->name, path) == 0)) {
        file->included = true;
        buffer_append_string(out, file->name);
        return;
    }
    text_lower(path);
    buffer_append_string(out, path);
}

static void adapt_includes(const struct selection *selection, const struct source_set *sources,
                           struct source_file *file)
{
    const char *text = buffer_string(&file->data);
    char *code = code_mask(text, recipe_value(selection->recipe, RECIPE_COMMENTS));
    struct buffer out = {0};
    struct regexp_search search;
    size_t copied = 0;
    regexp_begin(&search, recipe_value(selection->recipe, RECIPE_INCLUDE), text);
    while (regexp_next(&search)) {
        regmatch_t group = regexp_last_group(&search);
        if (code[search.groups[0].rm_so] != text[search.groups[0].rm_so])
            continue;
        buffer_append(&out, text + copied, (size_t)group.rm_so - copied);
        char *path = regexp_capture(&search);
        append_include(&out, selection, sources, file, path);
        free(path);
        copied = (size_t)group.rm_eo;
    }
    regexp_end(&search);
    free(code);
    buffer_append_string(&out, text + copied);
    buffer_deinit(&file->data);
    file->data = out;
}

static void apply_rules(const struct recipe *recipe, enum recipe_key key, struct buffer *text)
{
    const char *rule, *replacement;
    for (size_t i = 0; (rule = recipe_line(recipe, key, i)); i++) {
        char *expression = recipe_split_rule(rule, &replacement);
        regexp_replace(text, expression, replacement);
        free(expression);
    }
}

/* Where the last match ends, or `otherwise` if there is none. */
static size_t end_of_last(const char *expression, const char *code, size_t otherwise)
{
    struct regexp_search search;
    size_t end = otherwise;
    for (regexp_begin(&search, expression, code); regexp_next(&search);)
        end = (size_t)search.groups[0].rm_eo;
    regexp_end(&search);
    return end;
}

/* Appends the rest of a file, inside a `wrap` rule's text if its top level calls for that. */
static void append_wrapped(struct buffer *out, const char *rule, const char *text,
                           const char *top_level)
{
    const char *rest, *closing;
    char *expression = rule ? recipe_split_rule(rule, &rest) : NULL;
    if (expression && regexp_find(expression, top_level) >= 0) {
        char *opening = recipe_split_rule(rest, &closing);
        buffer_printf(out, "%s %s\n%s\n", opening, text, closing);
        free(opening);
    } else {
        buffer_append_string(out, text);
    }
    free(expression);
}

/* Adds what an exercise site puts around an answer, on lines that are there already. */
static void add_imports_and_wrapper(const struct recipe *recipe, enum recipe_key wrap,
                                    struct source_file *file)
{
    if (!recipe_value(recipe, RECIPE_IMPORTS) && !recipe_value(recipe, wrap))
        return;
    const char *text = buffer_string(&file->data), *imports;
    char *code = code_mask(text, recipe_value(recipe, RECIPE_COMMENTS));
    char *top_level = code_top_level(code);
    size_t head = end_of_last(recipe_value(recipe, RECIPE_NAMESPACE), top_level, 0);
    head = end_of_last(recipe_value(recipe, RECIPE_IMPORT), top_level, head);
    struct buffer out = {0};
    buffer_append(&out, text, head);
    for (size_t i = 0; (imports = recipe_line(recipe, RECIPE_IMPORTS, i)); i++)
        buffer_printf(&out, "%s ", imports);
    append_wrapped(&out, recipe_value(recipe, wrap), text + head, top_level + head);
    free(top_level);
    free(code);
    buffer_deinit(&file->data);
    file->data = out;
    source_scan(file);
}

static void wrap_program(const struct recipe *recipe, struct source_file *file)
{
    const char *rule = recipe_value(recipe, RECIPE_WRAP_PROGRAM), *unused;
    if (!rule || !file->code)
        return;
    char *expression = recipe_split_rule(rule, &unused), *top_level = code_top_level(file->code);
    bool is_bare = regexp_find(expression, top_level) >= 0;
    free(top_level);
    free(expression);
    if (is_bare)
        add_imports_and_wrapper(recipe, RECIPE_WRAP_PROGRAM, file);
}

/* A file that had a main stays a program of its own, which no other is built with. */
static void adapt_for_call(const struct recipe *recipe, struct source_file *file)
{
    bool had_entry = file->has_entry;
    apply_rules(recipe, RECIPE_UNDER_DRIVER, &file->data);
    add_imports_and_wrapper(recipe, RECIPE_WRAP, file);
    apply_rules(recipe, RECIPE_UNDER_CALL, &file->data);
    if (file->recipe)
        source_scan(file);
    file->has_entry = had_entry;
}

static void adapt_text(const struct selection *selection, struct source_set *sources,
                       struct source_file *file)
{
    adapt_includes(selection, sources, file);
    apply_rules(selection->recipe, RECIPE_REWRITE, &file->data);
    if (selection->is_called && !file->from_teacher)
        adapt_for_call(selection->recipe, file);
    else if (!selection_has_driver(selection) || file->from_teacher)
        wrap_program(selection->recipe, file);
    if (file->is_helper)
        apply_rules(selection->recipe, RECIPE_AS_HELPER, &file->data);
    if (!selection_has_driver(selection) || file->from_teacher)
        return;
    if (selection->is_driven)
        apply_rules(selection->recipe, RECIPE_UNDER_DRIVER, &file->data);
    add_imports_and_wrapper(selection->recipe, RECIPE_WRAP, file);
    /* A driver outside any package cannot see into the one that the student's IDE made. */
    if (file->namespace && !selection->main->namespace) {
        regexp_replace(&file->data, recipe_value(selection->recipe, RECIPE_NAMESPACE), "");
        source_scan(file);
    }
}

static char *required_name(const struct source_file *file)
{
    char *top_level = code_top_level(file->code);
    char *stem = regexp_first_capture(recipe_value(file->recipe, RECIPE_FILE_NAME), top_level);
    struct buffer base = {0};
    if (stem)
        buffer_printf(&base, "%s.%s", stem, source_extension(file));
    else
        buffer_append_string(&base, source_base(file));
    apply_rules(file->recipe, RECIPE_RENAME, &base);
    free(stem);
    free(top_level);
    return buffer_string(&base);
}

static void adapt_name(struct source_set *sources, struct source_file *file)
{
    char *base = required_name(file), *path = source_beside(file, base);
    struct source_file *holder = source_set_find(sources, path);
    if (holder && !holder->chosen)
        holder->dropped = true;
    source_set_rename(sources, file, base);
    free(base);
    free(path);
}

/* NULL if the name is taken. */
static struct source_file *add_beside(struct source_set *sources,
                                      const struct source_file *neighbour, const char *base,
                                      const char *text, bool chosen)
{
    char *path = source_beside(neighbour, base);
    struct source_file *file =
        source_set_find(sources, path) ? NULL : source_set_add(sources, path, text, strlen(text));
    if (file)
        file->chosen = chosen;
    free(path);
    return file;
}

static void supply_files(const struct selection *selection, struct source_set *sources)
{
    const char *rule, *rest, *text;
    for (size_t i = 0; (rule = recipe_line(selection->recipe, RECIPE_SUPPLY, i)); i++) {
        char *expression = recipe_split_rule(rule, &rest);
        struct source_file wanted = {.name = recipe_split_rule(rest, &text)};
        if (regexp_find(expression, selection->main->code) >= 0)
            add_beside(
                sources, selection->main, wanted.name, text,
                recipe_has_word(selection->recipe, RECIPE_EXTENSIONS, source_extension(&wanted)));
        free(wanted.name);
        free(expression);
    }
    if (selection_has_driver(selection)) {
        char *base = alias_of(selection->student_main);
        struct source_file *alias = add_beside(
            sources, selection->main, base, buffer_string(&selection->student_main->data), false);
        if (alias)
            alias->uploaded_name = selection->student_main->uploaded_name;
        free(base);
    }
}

/* A site may keep our `compile-aids`, and give the language a `run` that uses them. */
static bool is_compile_only(const struct recipe *recipe, const char *aid)
{
    const char *line;
    for (size_t i = 0; (line = recipe_line(recipe, RECIPE_RUN, i)); i++)
        if (strstr(line, "{aids}"))
            return false;
    return recipe_has_word(recipe, RECIPE_COMPILE_AIDS, aid);
}

/* A recipe's `aids` names files and directories of the table, below `root`. */
static void add_shims(const struct recipe *recipe, struct source_set *sources,
                      const struct embedded_file *table, const char *root)
{
    for (; table->name; table++) {
        if (!text_starts_with(table->name, root))
            continue;
        const char *name = table->name + strlen(root);
        char *top = memory_string(name, strcspn(name, "/"));
        char *path = memory_printf(SHIMS_DIRECTORY "/%s", name);
        if (recipe_has_word(recipe, RECIPE_AIDS, top))
            source_set_add(sources, path, table->bytes, table->length)->compile_only =
                is_compile_only(recipe, top);
        free(top);
        free(path);
    }
}

void adapt_files(const struct selection *selection, struct source_set *sources)
{
    move_to_top(selection, sources);
    resolve_name_clashes(selection, sources);
    for (size_t i = 0; i < sources->count; i++)
        if (is_in_language(selection, sources->files[i]))
            adapt_text(selection, sources, sources->files[i]);
    selection_mark_sources(selection, sources);
    for (size_t i = 0; i < sources->count; i++)
        if (sources->files[i]->chosen)
            adapt_name(sources, sources->files[i]);
    supply_files(selection, sources);
    add_shims(selection->recipe, sources, shims_files, "shims/");
    add_shims(selection->recipe, sources, shims_objects, "");
}
