#include "adapt.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "aids.h"
#include "base/memory.h"
#include "code.h"
#include "recipe.h"
#include "regexp.h"

/* What a driver calls the student's file, whatever the student or the course site called it. */
static const char alias[] = "submission";

static bool has_driver(const struct choice *choice)
{
    return choice->main != choice->lead;
}

static bool is_in_language(const struct choice *choice, const struct bundle_file *file)
{
    const char *extension = bundle_extension(file);
    return file->is_text && !file->dropped &&
           (file->recipe == choice->recipe ||
            recipe_has_word(choice->recipe, "claims", extension) ||
            recipe_has_word(choice->recipe, "headers", extension));
}

/* The length of the directory, with its slash, that holds all of the student's code. */
static size_t common_directory(const struct choice *choice, const struct bundle *bundle)
{
    const char *path = choice->lead->name;
    size_t length = (size_t)(bundle_base(choice->lead) - path);
    for (size_t i = 0; i < bundle->count; i++) {
        const struct bundle_file *file = bundle->files[i];
        if (!file->from_teacher && is_in_language(choice, file))
            length = bundle_shared_directory(file, path, length);
    }
    return length;
}

/* Brings the code to the top, beside the teacher's files and where the program runs. */
static void hoist(const struct choice *choice, struct bundle *bundle)
{
    size_t length = common_directory(choice, bundle);
    char *directory = memory_string(choice->lead->name, length);
    for (size_t i = 0; i < bundle->count; i++) {
        struct bundle_file *file = bundle->files[i];
        if (file->from_teacher)
            continue;
        if (strncmp(file->name, directory, length) == 0)
            memmove(file->name, file->name + length, strlen(file->name + length) + 1);
        else
            file->dropped = true;
    }
    free(directory);
}

static char *alias_of(const struct bundle_file *file)
{
    return memory_printf("%s.%s", alias, bundle_extension(file));
}

/* The teacher's files come first and win, but the student's answer is never the one to go. */
static void settle_clashes(const struct choice *choice, struct bundle *bundle)
{
    for (size_t i = 0; i < bundle->count; i++) {
        struct bundle_file *file = bundle->files[i];
        if (file->dropped || bundle_find(bundle, file->name) == file)
            continue;
        char *base = alias_of(file);
        file->dropped = file != choice->lead || !bundle_rename(bundle, file, base);
        free(base);
    }
}

static struct bundle_file *find_included(const struct choice *choice, const struct bundle *bundle,
                                         const struct bundle_file *user, const char *path)
{
    char *near = bundle_beside(user, path);
    struct bundle_file *found = bundle_find(bundle, near);
    free(near);
    const char *slash = strrchr(path, '/'), *base = slash ? slash + 1 : path;
    for (size_t i = 0; i < bundle->count && !found; i++) {
        struct bundle_file *file = bundle->files[i];
        if (!file->dropped && file->is_text && file != user &&
            strcasecmp(bundle_base(file), base) == 0)
            found = file;
    }
    size_t length = strlen(alias);
    bool aliased = user->from_teacher && strncmp(base, alias, length) == 0 && base[length] == '.';
    return !found && aliased ? choice->lead : found;
}

/* Windows ignores case and takes either slash, and an IDE finds a header in any of its folders. */
static void append_include(struct buffer *out, const struct choice *choice,
                           const struct bundle *bundle, const struct bundle_file *user, char *path)
{
    for (char *at = path; (at = strchr(at, '\\'));)
        *at = '/';
    bool is_system = out->length > 0 && out->data[out->length - 1] == '<';
    struct bundle_file *file = find_included(choice, bundle, user, path);
    if (file && (!is_system || strcmp(file->name, path) == 0)) {
        file->included = true;
        buffer_append_string(out, file->name);
        return;
    }
    for (char *at = path; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    buffer_append_string(out, path);
}

static void mend_includes(const struct choice *choice, const struct bundle *bundle,
                          struct bundle_file *file)
{
    const char *text = buffer_string(&file->data);
    char *code = code_mask(text, recipe_value(choice->recipe, "comments"));
    struct buffer out = {0};
    struct regexp_search search;
    size_t copied = 0;
    regexp_begin(&search, recipe_value(choice->recipe, "include"), text);
    while (regexp_next(&search)) {
        regmatch_t group = regexp_last_group(&search);
        if (code[search.groups[0].rm_so] != text[search.groups[0].rm_so])
            continue;
        buffer_append(&out, text + copied, (size_t)group.rm_so - copied);
        char *path = regexp_capture(&search);
        append_include(&out, choice, bundle, file, path);
        free(path);
        copied = (size_t)group.rm_eo;
    }
    regexp_end(&search);
    free(code);
    buffer_append_string(&out, text + copied);
    buffer_deinit(&file->data);
    file->data = out;
}

static void apply_rules(const json_t *recipe, const char *key, struct buffer *text)
{
    const char *rule, *replacement;
    for (size_t i = 0; (rule = recipe_line(recipe, key, i)); i++) {
        char *expression = recipe_split_rule(rule, &replacement);
        regexp_replace(text, expression, replacement);
        free(expression);
    }
}

static void mend_text(const struct choice *choice, struct bundle *bundle, struct bundle_file *file)
{
    mend_includes(choice, bundle, file);
    apply_rules(choice->recipe, "rewrite", &file->data);
    if (!has_driver(choice) || file->from_teacher)
        return;
    apply_rules(choice->recipe, "under-driver", &file->data);
    /* A driver outside any package cannot see into the one that the student's IDE made. */
    if (file->namespace && !choice->main->namespace) {
        regexp_replace(&file->data, recipe_value(choice->recipe, "namespace"), "");
        bundle_study(file);
    }
}

static char *proper_name(const struct bundle_file *file)
{
    char *outline = code_outline(file->code);
    char *stem = regexp_first_capture(recipe_value(file->recipe, "file-name"), outline);
    struct buffer base = {0};
    if (stem)
        buffer_printf(&base, "%s.%s", stem, bundle_extension(file));
    else
        buffer_append_string(&base, bundle_base(file));
    apply_rules(file->recipe, "rename", &base);
    free(stem);
    free(outline);
    return buffer_string(&base);
}

static void mend_name(struct bundle *bundle, struct bundle_file *file)
{
    char *base = proper_name(file), *path = bundle_beside(file, base);
    struct bundle_file *holder = bundle_find(bundle, path);
    if (holder && !holder->chosen)
        holder->dropped = true;
    bundle_rename(bundle, file, base);
    free(base);
    free(path);
}

static void add_beside(struct bundle *bundle, const struct bundle_file *neighbour, const char *base,
                       const char *text, bool chosen)
{
    char *path = bundle_beside(neighbour, base);
    if (!bundle_find(bundle, path))
        bundle_add(bundle, path, text, strlen(text))->chosen = chosen;
    free(path);
}

static void supply_files(const struct choice *choice, struct bundle *bundle)
{
    const char *rule, *rest, *text;
    for (size_t i = 0; (rule = recipe_line(choice->recipe, "supply", i)); i++) {
        char *expression = recipe_split_rule(rule, &rest);
        struct bundle_file wanted = {.name = recipe_split_rule(rest, &text)};
        if (regexp_find(expression, choice->main->code) >= 0)
            add_beside(bundle, choice->main, wanted.name, text,
                       recipe_has_word(choice->recipe, "extensions", bundle_extension(&wanted)));
        free(wanted.name);
        free(expression);
    }
    if (has_driver(choice)) {
        char *base = alias_of(choice->lead);
        add_beside(bundle, choice->main, base, buffer_string(&choice->lead->data), false);
        free(base);
    }
}

/* A recipe's `aids` names files and directories of the table, below `root`. */
static void add_aids(const json_t *recipe, struct bundle *bundle, const struct embedded_file *table,
                     const char *root)
{
    for (; table->name; table++) {
        if (strncmp(table->name, root, strlen(root)) != 0)
            continue;
        const char *name = table->name + strlen(root);
        char *top = memory_string(name, strcspn(name, "/"));
        char *path = memory_printf(AIDS_DIRECTORY "/%s", name);
        if (recipe_has_word(recipe, "aids", top))
            bundle_add(bundle, path, table->bytes, table->length);
        free(top);
        free(path);
    }
}

void adapt_files(const struct choice *choice, struct bundle *bundle)
{
    hoist(choice, bundle);
    settle_clashes(choice, bundle);
    for (size_t i = 0; i < bundle->count; i++)
        if (is_in_language(choice, bundle->files[i]))
            mend_text(choice, bundle, bundle->files[i]);
    choice_mark_sources(choice, bundle);
    for (size_t i = 0; i < bundle->count; i++)
        if (bundle->files[i]->chosen)
            mend_name(bundle, bundle->files[i]);
    supply_files(choice, bundle);
    add_aids(choice->recipe, bundle, aids_files, "shims/");
    add_aids(choice->recipe, bundle, aids_objects, "");
}
