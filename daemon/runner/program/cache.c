#include "program/cache.h"

#include <fcntl.h>
#include <glob.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "program/cache_entry.h"
#include "sandbox/process.h"
#include "system/embedded.h"

extern const struct embedded_file shims_files[];

enum { BUILD_MS = 120000, BUILD_MIB = 1024 };

/* Runs its arguments, and prints the files that they leave as cache_entry_fill() takes them. */
static const char *const build_and_print[] = {
    "/bin/sh", "-ec",
    ("export HANOI_CACHE=/tmp/hanoi-cache; mkdir $HANOI_CACHE; \"$@\" >&2; cd $HANOI_CACHE;"
     "for file in *; do stat -c '%s %n' -- \"$file\"; cat -- \"$file\"; done"),
    "sh"};

static uint64_t digest_watched(const struct recipe *recipe)
{
    uint64_t sum = 0;
    SCOPED(string_list) patterns = recipe_words(recipe, RECIPE_CACHE_WATCH);
    for (size_t i = 0; i < patterns.count; i++) {
        glob_t found = {0};
        if (glob(patterns.items[i], GLOB_BRACE, NULL, &found) == 0)
            for (size_t j = 0; j < found.gl_pathc; j++)
                sum += cache_entry_digest_file(AT_FDCWD, found.gl_pathv[j]);
        globfree(&found);
    }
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

static bool capture_files(void *context, int stream, const char *bytes, size_t length)
{
    struct buffer *files = context;
    if (stream == PROCESS_STDOUT)
        buffer_append(files, bytes, length);
    return files->length <= CACHE_ENTRY_MOST_BYTES;
}

static bool run_build(const struct program *sample, const struct sandbox *sandbox,
                      struct buffer *files)
{
    SCOPED(string_list) command = {0};
    for (size_t i = 0; i < LENGTH_OF(build_and_print); i++)
        string_list_add(&command, build_and_print[i]);
    for (size_t i = 0; i < sample->cache_build.count; i++)
        string_list_add(&command, sample->cache_build.items[i]);
    struct process process = {
        .kind = INIT_COMPILE,
        .arguments = command.items,
        .environment = sample->environment.items,
        .limits = {BUILD_MS, BUILD_MS, (uint64_t)BUILD_MIB << 20},
        .on_output = capture_files,
        .context = files,
    };
    struct error unused;
    return process_run(&process, sandbox, &unused) && process.end.cause == END_EXITED &&
           process.end.code == 0 && files->length <= CACHE_ENTRY_MOST_BYTES;
}

static bool make_files(const struct recipe_set *recipes, const struct recipe *recipe,
                       struct buffer *files)
{
    SCOPED(source_sample) source;
    source_sample_init(&source, recipe);
    struct program_request request = {
        .files = {&source.file, 1}, .recipes = recipes, .memory_bytes = (uint64_t)BUILD_MIB << 20};
    SCOPED(program) sample = {0};
    struct refusal refusal;
    if (!program_init(&sample, &request, &refusal))
        return false;
    struct sandbox_setup setup = {.files = sample.files,
                                  .file_count = sample.file_count,
                                  .mounts = sample.mounts.items,
                                  .confined = true};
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

void cache_use(struct program *program)
{
    SCOPED(string_list) usual = program->compile;
    program->compile = (struct string_list){0};
    string_list_add(&program->compile, "/usr/bin/env");
    string_list_add(&program->compile, "HANOI_CACHE=" SANDBOX_CACHE);
    for (size_t i = 0; i < program->cache_use.count; i++)
        string_list_add(&program->compile, program->cache_use.items[i]);
    for (size_t i = 0; i < usual.count; i++)
        string_list_add(&program->compile, usual.items[i]);
}
