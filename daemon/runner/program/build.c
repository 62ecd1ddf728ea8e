#include "program/build.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "program/cache.h"
#include "sandbox/bubblewrap.h"
#include "sandbox/process.h"

/* The wall limit is generous, since a busy machine is no fault of the submission's. */
enum { KEPT_OUTPUT = 12 * 1024, COMPILER_MIB = 1024, WALL_PER_CPU = 4 };

bool build_fail(struct build *build, const struct error *error)
{
    build->sandbox_failed = error_is(error, BUBBLEWRAP_ERROR);
    build->refusal = (struct refusal){.verdict = VERDICT_JUDGE_ERROR};
    text_format(build->refusal.message, sizeof build->refusal.message, "%s", error->message);
    return false;
}

static bool capture_compiler(void *context, int stream, const char *bytes, size_t length)
{
    (void)stream;
    struct buffer *output = context;
    size_t room = KEPT_OUTPUT - output->length;
    buffer_append(output, bytes, length < room ? length : room);
    return true;
}

static void explain_failure(struct build *build, enum end_cause cause)
{
    struct refusal *refusal = &build->refusal;
    *refusal = (struct refusal){.verdict = VERDICT_COMPILE_ERROR};
    if (cause == END_CPU_LIMIT || cause == END_WALL_LIMIT)
        text_format(refusal->message, sizeof refusal->message,
                    "compiling took more than %" PRIu64 " s", build->program.compile_seconds);
    else if (cause == END_MEMORY_LIMIT || cause == END_FILE_LIMIT)
        text_format(refusal->message, sizeof refusal->message,
                    "compiling took more than %d MiB of memory and files", COMPILER_MIB);
    else
        program_explain_compile(&build->program, buffer_string(&build->compiler_output), refusal);
}

static bool compile(struct build *build)
{
    uint64_t cpu_ms = 1000 * build->program.compile_seconds;
    struct process process = {
        .kind = INIT_COMPILE,
        .arguments = build->program.compile.items,
        .environment = build->program.environment.items,
        .limits = {cpu_ms, WALL_PER_CPU * cpu_ms, (uint64_t)COMPILER_MIB << 20},
        .on_output = capture_compiler,
        .context = &build->compiler_output,
    };
    struct error error;
    if (!process_run(&process, &build->sandbox, &error))
        return build_fail(build, &error);
    buffer_string(&build->compiler_output);
    if (process.end.cause == END_EXITED && process.end.code == 0)
        return true;
    build->compiler_failed = true;
    explain_failure(build, process.end.cause);
    return false;
}

/* False if there is no cache, or if it cannot be mounted. */
static bool start_with_cache(struct build *build, const struct program_request *request,
                             struct sandbox_setup setup)
{
    char *cache = setup.confined ? cache_find(&build->program, request) : NULL;
    setup.cache = cache;
    struct error unused;
    bool started = cache && sandbox_init(&build->sandbox, &setup, &unused);
    if (started)
        cache_use(&build->program);
    else
        sandbox_deinit(&build->sandbox);
    free(cache);
    return started;
}

bool build_init(struct build *build, const struct program_request *request, bool confined)
{
    *build = (struct build){.sandbox.socket = -1};
    struct error error;
    if (!program_init(&build->program, request, &build->refusal))
        return false;
    struct sandbox_setup setup = {
        .files = build->program.files,
        .file_count = build->program.file_count,
        .mounts = build->program.mounts.items,
        .confined = confined,
    };
    if (!start_with_cache(build, request, setup) && !sandbox_init(&build->sandbox, &setup, &error))
        return build_fail(build, &error);
    return !build->program.compile.count || compile(build);
}

void build_deinit(struct build *build)
{
    sandbox_deinit(&build->sandbox);
    program_deinit(&build->program);
    buffer_deinit(&build->compiler_output);
}
