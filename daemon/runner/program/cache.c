#include "program/cache.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"
#include "program/cache_entry.h"
#include "program/tool.h"
#include "program/toolchain.h"
#include "system/embedded.h"

extern const struct embedded_file shims_files[];

enum { BUILD_MS = 120000 };

/* Runs its arguments, and prints the files that they leave as cache_entry_fill() takes them. */
static const char *const build_and_print[] = {
    "/bin/sh", "-ec",
    ("export HANOI_CACHE=/tmp/hanoi-cache; mkdir $HANOI_CACHE; \"$@\" >&2; cd $HANOI_CACHE;"
     "for file in *; do stat -c '%s %n' -- \"$file\"; cat -- \"$file\"; done"),
    "sh"};

/* A site may name its own compiler by a full path, and forget `cache-watch`. */
static uint64_t digest_watched(const struct recipe *recipe)
{
    SCOPED(string_list) patterns = recipe_words(recipe, RECIPE_CACHE_WATCH);
    SCOPED(string_list) compile = recipe_words(recipe, RECIPE_COMPILE);
    for (size_t i = 0; i < compile.count; i++)
        if (compile.items[i][0] == '/' && access(compile.items[i], X_OK) == 0)
            string_list_add(&patterns, compile.items[i]);
    SCOPED(string_list) paths = toolchain_find_paths(&patterns);
    uint64_t sum = 0;
    for (size_t i = 0; i < paths.count; i++)
        sum += cache_entry_digest_file(AT_FDCWD, paths.items[i]);
    return sum;
}

/* Of the toolchain, the whole recipe, and our own files. */
static uint64_t make_key(const struct recipe *recipe)
{
    uint64_t key = TEXT_DIGEST_START + digest_watched(recipe);
    for (int i = 0; i < RECIPE_KEY_COUNT; i++) {
        for (char **line = recipe->lines[i].items; line && *line; line++)
            key = text_digest(key, *line, strlen(*line) + 1);
        key = text_digest(key, "\n", 1);
    }
    for (const struct embedded_file *shim = shims_files; shim->name; shim++)
        key = text_digest(key, shim->bytes, shim->length + 1);
    return key;
}

static bool run_build(const struct program *sample, const struct sandbox *sandbox,
                      struct buffer *files)
{
    SCOPED(string_list) command = {0};
    for (size_t i = 0; i < LENGTH_OF(build_and_print); i++)
        string_list_add(&command, build_and_print[i]);
    for (size_t i = 0; i < sample->cache_build.count; i++)
        string_list_add(&command, sample->cache_build.items[i]);
    struct tool tool = {.command = &command,
                        .limits = {BUILD_MS, BUILD_MS, TOOL_MEMORY_BYTES},
                        .output = files,
                        .most_bytes = CACHE_ENTRY_MOST_BYTES};
    struct error unused;
    return tool_run(&tool, sample, sandbox, &unused) && tool_succeeded(&tool) && !tool.overflowed;
}

static bool make_files(const struct recipe_set *recipes, const struct recipe *recipe,
                       struct buffer *files)
{
    SCOPED(source_sample) source;
    source_sample_init(&source, recipe);
    struct program_request request = {
        .files = {&source.file, 1}, .recipes = recipes, .memory_bytes = TOOL_MEMORY_BYTES};
    SCOPED(program) sample = {0};
    struct refusal refusal;
    if (!program_init(&sample, &request, &refusal))
        return false;
    struct sandbox_setup setup = program_sandbox_setup(&sample, true);
    struct sandbox sandbox;
    struct error unused;
    bool made = sandbox_init(&sandbox, &setup, &unused) && run_build(&sample, &sandbox, files);
    sandbox_deinit(&sandbox);
    return made;
}

static bool is_wanted(const struct program *program)
{
    const struct recipe *recipe = program->recipe;
    return program->compile.count && program->cache_build.count &&
           (!recipe_value(recipe, RECIPE_CACHE_IF) ||
            (program->text.length && recipe_matches(recipe, RECIPE_CACHE_IF, program->text.data)));
}

char *cache_find(const struct program *program, const struct program_request *request)
{
    if (!is_wanted(program))
        return NULL;
    SCOPED(cache_entry) entry;
    if (!cache_entry_init(&entry, program->recipe->name, make_key(program->recipe)))
        return NULL;
    bool is_whole = cache_entry_is_whole(&entry);
    bool at_once = recipe_has_word(program->recipe, RECIPE_CACHE_AT_ONCE, "yes");
    if (!is_whole && request->may_fill_cache && cache_entry_claim(&entry, at_once)) {
        SCOPED(buffer) files = {0};
        bool made = make_files(request->recipes, program->recipe, &files);
        cache_entry_fill(&entry, made ? &files : NULL);
        is_whole = cache_entry_is_whole(&entry);
    }
    return is_whole ? memory_strdup(entry.path) : NULL;
}

struct string_list cache_compile_command(const struct program *program)
{
    struct string_list command = {0};
    string_list_add(&command, "/usr/bin/env");
    string_list_add(&command, "HANOI_CACHE=" SANDBOX_CACHE);
    for (size_t i = 0; i < program->cache_use.count; i++)
        string_list_add(&command, program->cache_use.items[i]);
    for (size_t i = 0; i < program->compile.count; i++)
        string_list_add(&command, program->compile.items[i]);
    return command;
}
