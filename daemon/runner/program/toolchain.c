#include "program/toolchain.h"

#include <glob.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"
#include "languages/recipe.h"
#include "languages/regexp.h"
#include "program/code.h"
#include "program/fault.h"
#include "program/shims.h"
#include "sandbox/init_protocol.h"
#include "wire/value.h"

/* Not the caller's: the sandbox shows little but /usr. */
#define SYSTEM_PATH "/usr/local/bin:/usr/bin:/bin"

enum { DEFAULT_COMPILE_SECONDS = 30 };

static const char *const common_environment[] = {("PATH=" SYSTEM_PATH), "HOME=/tmp",
                                                 "LANG=C.UTF-8"};

/* Ends with NULL, once it holds anything. */
struct list {
    char **items;
    size_t count;
};

static void list_take(struct list *list, char *item)
{
    list->items = memory_resize(list->items, list->count + 2, sizeof *list->items);
    list->items[list->count++] = item;
    list->items[list->count] = NULL;
}

/* The name of the top-level unit in which the entry lies, such as "homework.Hanoi". */
static json_t *main_unit(const struct source_file *file)
{
    long entry = regexp_find(recipe_value(file->recipe, "entry"), file->code);
    char *outline = code_outline(file->code), *unit = source_stem(file);
    struct regexp_search search;
    regexp_begin(&search, recipe_value(file->recipe, "unit"), outline);
    while (regexp_next(&search) && search.groups[0].rm_so < entry) {
        free(unit);
        unit = regexp_capture(&search);
    }
    regexp_end(&search);
    char *name = memory_printf("%s%s%s", file->namespace ? file->namespace : "",
                               file->namespace ? "." : "", unit);
    json_t *value = json_string_nocheck(name);
    free(name);
    free(unit);
    free(outline);
    return value;
}

/* The "./" keeps a name that starts with a dash or an at sign from being read as an option. */
static json_t *path_of(const struct source_file *file)
{
    char *path = memory_printf("./%s", file->name);
    json_t *value = json_string_nocheck(path);
    free(path);
    return value;
}

static json_t *placeholders(const struct selection *selection, const struct source_set *sources,
                            uint64_t memory_bytes)
{
    json_t *paths = json_array();
    for (size_t i = 0; i < sources->count; i++)
        if (sources->files[i]->chosen)
            json_array_append_new(paths, path_of(sources->files[i]));
    /* A runtime needs the rest for itself. */
    uint64_t heap_mib = (memory_bytes >> 20) * 3 / 4;
    return json_pack("{s:o, s:o, s:o, s:o, s:s}", "{sources}", paths, "{main}",
                     path_of(selection->main), "{unit}", main_unit(selection->main), "{heap}",
                     json_sprintf("%" PRIu64, heap_mib < 16 ? 16 : heap_mib), "{aids}",
                     SANDBOX_WORK "/" SHIMS_DIRECTORY);
}

static char *expand_word(const char *word, const json_t *values)
{
    struct buffer out = {0};
    while (*word) {
        size_t length = strcspn(word, "}");
        length += word[length] == '}';
        char *key = memory_string(word, length);
        const char *value = value_string(values, key);
        free(key);
        buffer_append(&out, value ? value : word, value ? strlen(value) : 1);
        word += value ? length : 1;
    }
    return buffer_string(&out);
}

static struct list expand(const json_t *recipe, const char *key, const json_t *values)
{
    struct list list = {0};
    json_t *words = recipe_words(recipe, key);
    for (size_t i = 0; i < json_array_size(words); i++) {
        const char *word = json_string_value(json_array_get(words, i));
        const json_t *many = json_object_get(values, word);
        if (!json_is_array(many))
            list_take(&list, expand_word(word, values));
        for (size_t j = 0; j < json_array_size(many); j++)
            list_take(&list, memory_printf("%s", json_string_value(json_array_get(many, j))));
    }
    json_decref(words);
    return list;
}

/* NULL if it is not installed. */
static char *find_command(const char *name)
{
    if (name[0] == '/')
        return access(name, X_OK) == 0 ? memory_printf("%s", name) : NULL;
    for (const char *at = SYSTEM_PATH; *at; at += *at == ':') {
        size_t length = strcspn(at, ":");
        char *path = memory_printf("%.*s/%s", (int)length, at, name);
        if (access(path, X_OK) == 0)
            return path;
        free(path);
        at += length;
    }
    return NULL;
}

static bool resolve(char **command, const json_t *recipe, struct program_fault *fault)
{
    if (!command || strncmp(*command, "./", 2) == 0)
        return true;
    char *path = find_command(*command);
    if (path) {
        free(*command);
        *command = path;
        return true;
    }
    const char *package = recipe_value(recipe, "package");
    return fault_set(fault, VERDICT_JUDGE_ERROR, "%s is not installed%s%s", *command,
                     package ? ": apt install " : "", package ? package : "");
}

static bool check_needs(const json_t *recipe, struct program_fault *fault)
{
    struct list needs = expand(recipe, "needs", NULL);
    bool ok = true;
    for (size_t i = 0; i < needs.count; i++) {
        ok = ok && resolve(&needs.items[i], recipe, fault);
        free(needs.items[i]);
    }
    free(needs.items);
    return ok;
}

static bool check_interpreter(struct source_file *script, struct program_fault *fault)
{
    const char *text = buffer_string(&script->data);
    if (strncmp(text, "#!", 2) != 0)
        return true;
    char *line = memory_string(text, strcspn(text, "\n"));
    char *name = regexp_first_capture("^#!\\s*(/usr/bin/env\\s+(-S\\s+)?)?(\\S+)", line);
    char *path = name ? find_command(name) : NULL;
    bool ok = path || fault_set(fault, VERDICT_UNSUPPORTED, "%s needs '%s', which is not installed",
                                script->name, name ? name : "");
    free(path);
    free(name);
    free(line);
    return ok;
}

static char **environment_of(const json_t *recipe, const json_t *values)
{
    struct list list = expand(recipe, "environment", values);
    for (size_t i = 0; i < LENGTH_OF(common_environment); i++) {
        const char *setting = common_environment[i];
        bool is_set = false;
        for (size_t j = 0; j < list.count; j++)
            is_set |= strncmp(list.items[j], setting, strcspn(setting, "=") + 1) == 0;
        if (!is_set)
            list_take(&list, memory_printf("%s", setting));
    }
    return list.items;
}

static char **mounts_of(const json_t *recipe)
{
    struct list list = {.items = memory_new(1, sizeof *list.items)};
    json_t *words = recipe_words(recipe, "mounts");
    /* On Debian, links such as /usr/bin/awk and /usr/bin/java lead through here. */
    json_array_append_new(words, json_string("/etc/alternatives"));
    for (size_t i = 0; i < json_array_size(words); i++) {
        glob_t found = {0};
        if (glob(json_string_value(json_array_get(words, i)), 0, NULL, &found) == 0)
            for (size_t j = 0; j < found.gl_pathc; j++)
                list_take(&list, memory_printf("%s", found.gl_pathv[j]));
        globfree(&found);
    }
    json_decref(words);
    return list.items;
}

bool toolchain_prepare(struct program *program, const struct selection *selection,
                       const struct source_set *sources, uint64_t memory_bytes,
                       struct program_fault *fault)
{
    const json_t *recipe = selection->recipe;
    json_t *values = placeholders(selection, sources, memory_bytes);
    program->compile = expand(recipe, "compile", values).items;
    program->run = expand(recipe, "run", values).items;
    program->environment = environment_of(recipe, values);
    program->mounts = mounts_of(recipe);
    json_decref(values);

    const char *seconds = recipe_value(recipe, "compile-seconds");
    if (!seconds || !text_to_number(seconds, UINT32_MAX, &program->compile_seconds))
        program->compile_seconds = DEFAULT_COMPILE_SECONDS;
    return check_needs(recipe, fault) && resolve(program->compile, recipe, fault) &&
           resolve(program->run, recipe, fault) &&
           (!recipe_value(recipe, "magic") || check_interpreter(selection->main, fault));
}
