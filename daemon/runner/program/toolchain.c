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
#include "program/adapt.h"
#include "program/code.h"
#include "program/refusal.h"
#include "sandbox/init_protocol.h"

/* Not the caller's: the sandbox shows little but /usr. */
#define SYSTEM_PATH "/usr/local/bin:/usr/bin:/bin"

enum { DEFAULT_COMPILE_SECONDS = 30 };

static const char *const common_environment[] = {("PATH=" SYSTEM_PATH), "HOME=/tmp",
                                                 "LANG=C.UTF-8"};

/* The first option keeps it from reading any from a student's files. */
static const char *const default_outline[] = {
    "ctags",          "--options=NONE", "--quiet", "--output-format=json",
    "--fields=+neSt", "--sort=no",      "-o",      "-",
    "{sources}"};

/* What a recipe's commands may use. */
struct placeholders {
    struct string_list sources; /* for the whole word {sources} */
    struct {
        const char *name;
        char *value;
    } texts[4];
};

/* The name of the top-level unit in which the entry lies, such as "homework.Hanoi". */
static char *main_unit(const struct source_file *file)
{
    long entry = regexp_find(recipe_value(file->recipe, RECIPE_ENTRY), file->code);
    char *top_level = code_top_level(file->code), *unit = source_stem(file);
    struct regexp_search search;
    regexp_begin(&search, recipe_value(file->recipe, RECIPE_UNIT), top_level);
    while (regexp_next(&search) && search.groups[0].rm_so < entry) {
        free(unit);
        unit = regexp_capture(&search);
    }
    regexp_end(&search);
    char *name = memory_printf("%s%s%s", file->namespace ? file->namespace : "",
                               file->namespace ? "." : "", unit);
    free(unit);
    free(top_level);
    return name;
}

/* The "./" keeps a name that starts with a dash or an at sign from being read as an option. */
static char *path_of(const struct source_file *file)
{
    return memory_printf("./%s", file->name);
}

static struct placeholders placeholders_of(const struct selection *selection,
                                           const struct source_set *sources, uint64_t memory_bytes)
{
    /* A runtime needs the rest for itself. */
    uint64_t heap_mib = (memory_bytes >> 20) * 3 / 4;
    struct placeholders values = {
        .texts = {{"{main}", path_of(selection->main)},
                  {"{unit}", main_unit(selection->main)},
                  {"{heap}", memory_printf("%" PRIu64, heap_mib < 16 ? 16 : heap_mib)},
                  {"{aids}", memory_strdup(SANDBOX_WORK "/" SHIMS_DIRECTORY)}},
    };
    for (size_t i = 0; i < sources->count; i++)
        if (sources->files[i]->chosen)
            string_list_take(&values.sources, path_of(sources->files[i]));
    return values;
}

static void placeholders_deinit(struct placeholders *values)
{
    string_list_deinit(&values->sources);
    for (size_t i = 0; i < LENGTH_OF(values->texts); i++)
        free(values->texts[i].value);
}

/* Appends the placeholder's value, or else the byte, that `at` starts with. Returns the rest. */
static const char *expand_next(struct buffer *out, const char *at,
                               const struct placeholders *values)
{
    for (size_t i = 0; i < LENGTH_OF(values->texts); i++) {
        if (text_skip_prefix(&at, values->texts[i].name)) {
            buffer_append_string(out, values->texts[i].value);
            return at;
        }
    }
    buffer_append(out, at, 1);
    return at + 1;
}

static void expand_word(struct string_list *list, const char *word,
                        const struct placeholders *values)
{
    if (strcmp(word, "{sources}") == 0) {
        for (size_t i = 0; i < values->sources.count; i++)
            string_list_add(list, values->sources.items[i]);
        return;
    }
    struct buffer out = {0};
    while (*word)
        word = expand_next(&out, word, values);
    string_list_take(list, buffer_string(&out));
}

static struct string_list expand(const struct recipe *recipe, enum recipe_key key,
                                 const struct placeholders *values)
{
    struct string_list list = {0}, words = recipe_words(recipe, key);
    SCOPED(string_list) compile = recipe_words(recipe, RECIPE_COMPILE);
    for (size_t i = 0; i < words.count; i++) {
        bool is_compile = strcmp(words.items[i], "{compile}") == 0;
        for (size_t j = 0; j < (is_compile ? compile.count : 1); j++)
            expand_word(&list, is_compile ? compile.items[j] : words.items[i], values);
    }
    string_list_deinit(&words);
    return list;
}

static enum recipe_key key_for_call(const struct recipe *recipe, enum recipe_key own,
                                    enum recipe_key usual)
{
    return recipe_value(recipe, own) ? own : usual;
}

static void expand_commands(struct program *program, enum program_purpose purpose,
                            const struct placeholders *values)
{
    const struct recipe *recipe = program->recipe;
    if (purpose == PROGRAM_RUN) {
        program->compile = expand(recipe, RECIPE_COMPILE, values);
        program->run = expand(recipe, RECIPE_RUN, values);
    } else if (purpose == PROGRAM_CALL) {
        program->compile =
            expand(recipe, key_for_call(recipe, RECIPE_CALL_COMPILE, RECIPE_COMPILE), values);
        program->run = expand(recipe, key_for_call(recipe, RECIPE_CALL_RUN, RECIPE_RUN), values);
    } else if (purpose == PROGRAM_CONVERT) {
        program->run = expand(recipe, RECIPE_CONVERT, values);
    } else if (recipe_value(recipe, RECIPE_OUTLINE)) {
        program->run = expand(recipe, RECIPE_OUTLINE, values);
    } else if (recipe_can_call(recipe)) {
        for (size_t i = 0; i < LENGTH_OF(default_outline); i++)
            expand_word(&program->run, default_outline[i], values);
    }
}

/* NULL if it is not installed. */
static char *find_command(const char *name)
{
    if (name[0] == '/')
        return access(name, X_OK) == 0 ? memory_strdup(name) : NULL;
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

static bool resolve(char **command, const struct recipe *recipe, struct refusal *refusal)
{
    if (!command || text_starts_with(*command, "./"))
        return true;
    char *path = find_command(*command);
    if (path) {
        free(*command);
        *command = path;
        return true;
    }
    const char *package = strcmp(*command, default_outline[0]) == 0
                              ? TOOLCHAIN_OUTLINE_PACKAGE
                              : recipe_value(recipe, RECIPE_PACKAGE);
    refusal_set(refusal, VERDICT_JUDGE_ERROR, "%s is not installed%s%s", *command,
                package ? ": apt install " : "", package ? package : "");
    refusal->not_installed = true;
    return false;
}

/* A command that only adds to a diagnosis is left out if it is not installed. */
static struct string_list expand_tool(const struct recipe *recipe, enum recipe_key key,
                                      const struct placeholders *values)
{
    struct string_list command = expand(recipe, key, values);
    struct refusal unused;
    if (!resolve(command.items, recipe, &unused))
        string_list_deinit(&command);
    return command;
}

/* Any command of "a|b" will do. If none is installed, the refusal names the first. */
static bool check_need(const char *need, const struct recipe *recipe, struct refusal *refusal)
{
    size_t length = strcspn(need, "|");
    struct refusal unused;
    if (need[length] && check_need(need + length + 1, recipe, &unused))
        return true;
    char *command = memory_string(need, length);
    bool ok = resolve(&command, recipe, refusal);
    free(command);
    return ok;
}

static bool check_needs(const struct recipe *recipe, struct refusal *refusal)
{
    struct string_list needs = recipe_words(recipe, RECIPE_NEEDS);
    bool ok = true;
    for (size_t i = 0; ok && i < needs.count; i++)
        ok = check_need(needs.items[i], recipe, refusal);
    string_list_deinit(&needs);
    return ok;
}

static bool check_interpreter(struct source_file *script, struct refusal *refusal)
{
    char *line = source_shebang(script);
    if (!line)
        return true;
    char *name = regexp_first_capture("^#!\\s*(/usr/bin/env\\s+(-S\\s+)?)?(\\S+)", line);
    char *path = name ? find_command(name) : NULL;
    bool ok =
        path || refusal_set(refusal, VERDICT_UNSUPPORTED, "%s needs '%s', which is not installed",
                            script->name, name ? name : "");
    free(path);
    free(name);
    free(line);
    return ok;
}

static struct string_list environment_of(const struct recipe *recipe,
                                         const struct placeholders *values)
{
    struct string_list list = expand(recipe, RECIPE_ENVIRONMENT, values);
    for (size_t i = 0; i < LENGTH_OF(common_environment); i++) {
        const char *setting = common_environment[i];
        bool is_set = false;
        for (size_t j = 0; j < list.count; j++)
            is_set |= strncmp(list.items[j], setting, strcspn(setting, "=") + 1) == 0;
        if (!is_set)
            string_list_add(&list, setting);
    }
    return list;
}

struct string_list toolchain_find_paths(const struct string_list *patterns)
{
    struct string_list paths = {0};
    for (size_t i = 0; i < patterns->count; i++) {
        glob_t found = {0};
        if (glob(patterns->items[i], GLOB_BRACE, NULL, &found) == 0)
            for (size_t j = 0; j < found.gl_pathc; j++)
                string_list_add(&paths, found.gl_pathv[j]);
        globfree(&found);
    }
    return paths;
}

static struct string_list mounts_of(const struct recipe *recipe)
{
    SCOPED(string_list) patterns = recipe_words(recipe, RECIPE_MOUNTS);
    /* On Debian, links such as /usr/bin/awk and /usr/bin/java lead through here. */
    string_list_add(&patterns, "/etc/alternatives");
    return toolchain_find_paths(&patterns);
}

/* They follow the command's first word. */
static void add_driver_options(struct program *program, const struct placeholders *values)
{
    SCOPED(string_list) usual = program->run;
    SCOPED(string_list) options = expand(program->recipe, RECIPE_DRIVER_OPTIONS, values);
    program->run = (struct string_list){0};
    for (size_t i = 0; i < usual.count; i++) {
        string_list_add(&program->run, usual.items[i]);
        for (size_t j = 0; i == 0 && j < options.count; j++)
            string_list_add(&program->run, options.items[j]);
    }
}

bool toolchain_prepare(struct program *program, const struct selection *selection,
                       const struct source_set *sources, const struct program_request *request,
                       struct refusal *refusal)
{
    const struct recipe *recipe = selection->recipe;
    struct placeholders values = placeholders_of(selection, sources, request->memory_bytes);
    expand_commands(program, request->purpose, &values);
    if (selection->is_driven)
        add_driver_options(program, &values);
    program->environment = environment_of(recipe, &values);
    program->recursion_probe = expand(recipe, RECIPE_RECURSION_PROBE, &values);
    program->warnings = expand_tool(recipe, RECIPE_WARNINGS, &values);
    program->crash_lines = expand_tool(recipe, RECIPE_CRASH_LINES, &values);
    program->cache_build = expand(recipe, RECIPE_CACHE_BUILD, &values);
    program->cache_use = expand(recipe, RECIPE_CACHE_USE, &values);
    program->mounts = mounts_of(recipe);
    placeholders_deinit(&values);

    const char *seconds = recipe_value(recipe, RECIPE_COMPILE_SECONDS);
    if (!seconds || !text_to_number(seconds, UINT32_MAX, &program->compile_seconds))
        program->compile_seconds = DEFAULT_COMPILE_SECONDS;
    return check_needs(recipe, refusal) && resolve(program->compile.items, recipe, refusal) &&
           resolve(program->run.items, recipe, refusal) &&
           (!recipe_value(recipe, RECIPE_MAGIC) || check_interpreter(selection->main, refusal));
}
