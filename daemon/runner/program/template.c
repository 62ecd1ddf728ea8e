/*
 * A language that cannot call a function by its name at run time has a template for its caller.
 * docs/recipes.md lists the placeholders, and the rules that give their values.
 */
#include "program/template.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "languages/regexp.h"
#include "program/adapt.h"
#include "program/outline.h"
#include "system/io.h"

enum { MAX_TEMPLATE_BYTES = 1 << 20, MAX_MEMBERS = 128 };

/* A placeholder's values. A line that has a list in it is written once for each item. */
struct placeholder {
    const char *name;
    struct string_list values;
    bool is_list;
};

enum {
    ARGUMENT,
    INDEX,
    COMMA,
    MEMBER,
    GLOBAL,
    FUNCTION,
    CALLEE,
    RESULT,
    COUNT,
    PARAMETERS,
    PLACEHOLDERS
};

static void add_members(struct string_list *names, const struct types *types)
{
    for (size_t i = 0; i < types->count; i++) {
        const struct string_list *members = &types->types[i].members;
        for (size_t j = 0; j < members->count && names->count < MAX_MEMBERS; j++)
            if (!string_list_has(names, members->items[j]))
                string_list_add(names, members->items[j]);
    }
}

/* Such as "Solution: void hanoi(int n) ", on one line. */
static char *heading_of(const struct function *function)
{
    const char *body = function->body;
    char *heading = memory_printf("%s: %.*s", function->scope, (int)strcspn(body, "{"), body);
    for (char *at = heading; (at = strchr(at, '\n'));)
        *at = ' ';
    return heading;
}

static void add_by_rule(struct placeholder *placeholder, const struct recipe *recipe,
                        enum recipe_key key, const char *subject, const char *otherwise)
{
    char *text = recipe_apply_first(recipe, key, subject);
    string_list_add(&placeholder->values, text ? text : otherwise);
    free(text);
}

static void describe_function(struct placeholder *all, const struct recipe *recipe,
                              const struct function *function, size_t count)
{
    char *heading = heading_of(function);
    add_by_rule(&all[CALLEE], recipe, RECIPE_CALLEE, heading,
                function->callee[0] ? function->callee : "{function}");
    free(heading);
    add_by_rule(&all[RESULT], recipe, RECIPE_RESULT, function->returns, "");
    string_list_add(&all[FUNCTION].values, function->name);
    string_list_take(&all[COUNT].values, memory_printf("%zu", count));
    string_list_take(&all[PARAMETERS].values, memory_printf("%zu", function->parameter_count));
    add_members(&all[MEMBER].values, function->types);
    for (size_t i = 0; i < function->types->globals.count; i++)
        string_list_add(&all[GLOBAL].values, function->types->globals.items[i]);
}

static bool refuse_parameter(const struct function *function, const struct parameter *parameter,
                             struct refusal *refusal)
{
    char reason[REPORT_TEXT_SIZE];
    text_format(reason, sizeof reason, "the judge cannot make a value of the type %.*s for '%s'",
                (int)types_plain_length(parameter->type), parameter->type, parameter->name);
    return refusal_not_called(refusal, function->name, reason);
}

static bool describe_arguments(struct placeholder *all, const struct recipe *recipe,
                               const struct function *function, size_t count,
                               struct refusal *refusal)
{
    for (size_t i = 0; i < count; i++) {
        const struct parameter *parameter = &function->parameters[i];
        char *text = recipe_apply_first(recipe, RECIPE_ARGUMENT, parameter->type);
        if (!text && recipe_value(recipe, RECIPE_ARGUMENT))
            return refuse_parameter(function, parameter, refusal);
        string_list_add(&all[ARGUMENT].values, text ? text : "");
        string_list_take(&all[INDEX].values, memory_printf("%zu", i));
        string_list_add(&all[COMMA].values, i + 1 < count ? "," : "");
        free(text);
    }
    return true;
}

static const struct placeholder *placeholder_at(const struct placeholder *all, const char *text)
{
    for (size_t i = 0; i < PLACEHOLDERS; i++)
        if (text_starts_with(text, all[i].name))
            return &all[i];
    return NULL;
}

/* A placeholder's value may use placeholders too, but their values are copied as they are. */
static void expand(struct buffer *out, const char *text, const struct placeholder *all, size_t item,
                   bool is_value)
{
    while (*text) {
        const struct placeholder *found = placeholder_at(all, text);
        size_t index = found && found->is_list ? item : 0;
        if (!found || index >= found->values.count) {
            buffer_append(out, text++, 1);
            continue;
        }
        if (is_value)
            buffer_append_string(out, found->values.items[index]);
        else
            expand(out, found->values.items[index], all, item, true);
        text += strlen(found->name);
    }
}

static size_t copies_of(const char *line, const struct placeholder *all)
{
    for (size_t i = 0; i < PLACEHOLDERS; i++)
        if (all[i].is_list && strstr(line, all[i].name))
            return all[i].values.count;
    return 1;
}

static void expand_lines(struct buffer *out, const char *template, const struct placeholder *all)
{
    for (const char *at = template; *at; at += *at == '\n') {
        size_t length = strcspn(at, "\n");
        char *line = memory_printf("%.*s\n", (int)length, at);
        for (size_t i = 0, copies = copies_of(line, all); i < copies; i++)
            expand(out, line, all, i, false);
        free(line);
        at += length;
    }
}

static bool fill(struct buffer *out, const char *template, const struct recipe *recipe,
                 const struct program_request *request, struct refusal *refusal)
{
    struct placeholder all[PLACEHOLDERS] = {
        [ARGUMENT] = {.name = "{argument}", .is_list = true},
        [INDEX] = {.name = "{index}", .is_list = true},
        [COMMA] = {.name = "{comma}", .is_list = true},
        [MEMBER] = {.name = "{member}", .is_list = true},
        [GLOBAL] = {.name = "{global}", .is_list = true},
        [FUNCTION] = {.name = "{function}"},
        [CALLEE] = {.name = "{callee}"},
        [RESULT] = {.name = "{result}"},
        [COUNT] = {.name = "{count}"},
        [PARAMETERS] = {.name = "{parameters}"},
    };
    describe_function(all, recipe, request->function, request->call_count);
    bool ok = describe_arguments(all, recipe, request->function, request->call_count, refusal);
    if (ok)
        expand_lines(out, template, all);
    for (size_t i = 0; i < PLACEHOLDERS; i++)
        string_list_deinit(&all[i].values);
    return ok;
}

/* A site's template has an absolute path. Ours are among the shims. */
static bool read_template(struct buffer *template, const char *name,
                          const struct source_set *sources, struct refusal *refusal)
{
    char *path = memory_printf(SHIMS_DIRECTORY "/%s", name);
    const struct source_file *ours = source_set_find(sources, path);
    free(path);
    struct error error;
    if (ours)
        buffer_append(template, ours->data.data, ours->data.length);
    else if (name[0] != '/')
        return refusal_set(refusal, VERDICT_JUDGE_ERROR,
                           "the recipe's `caller` must be a full path, not %s", name);
    else if (!io_read_file(name, template, MAX_TEMPLATE_BYTES, &error))
        return refusal_set(refusal, VERDICT_JUDGE_ERROR, "%s", error.message);
    return true;
}

/* At the end of the function's own file, the caller sees what is private to it. */
static struct source_file *file_for_caller(const struct selection *selection,
                                           struct source_set *sources)
{
    const char *base = recipe_value(selection->recipe, RECIPE_CALLER_FILE);
    if (!base) {
        /* Two line ends, in case the last line ends in a backslash. */
        buffer_append_string(&selection->main->data, "\n\n");
        return selection->main;
    }
    char *path = source_beside(selection->main, base);
    struct source_file *file = source_set_find(sources, path);
    if (!file)
        file = source_set_add(sources, path, "", 0);
    file->data.length = 0;
    file->chosen = true;
    free(path);
    return file;
}

bool template_add_caller(const struct selection *selection, struct source_set *sources,
                         const struct program_request *request, struct refusal *refusal)
{
    const char *name = recipe_value(selection->recipe, RECIPE_CALLER);
    struct buffer template = {0};
    bool ok = !name || (read_template(&template, name, sources, refusal) &&
                        fill(&file_for_caller(selection, sources)->data, buffer_string(&template),
                             selection->recipe, request, refusal));
    buffer_deinit(&template);
    return ok;
}
