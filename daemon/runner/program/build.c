#include "program/build.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "program/cache.h"
#include "program/tool.h"
#include "sandbox/bubblewrap.h"

/* The wall limit is generous, since a busy machine is no fault of the submission's. */
enum { KEPT_OUTPUT = 12 * 1024, WALL_PER_CPU = 4 };

bool build_fail(struct build *build, const struct error *error)
{
    build->sandbox_failed = error_is(error, BUBBLEWRAP_ERROR);
    return refusal_set(&build->refusal, VERDICT_JUDGE_ERROR, "%s", error->message);
}

/* False for a failure of ours. */
static bool run_compiler(struct build *build, const struct string_list *command,
                         struct tool *compiler, struct error *error)
{
    uint64_t cpu_ms = 1000 * build->program.compile_seconds;
    build->compiler_output.length = 0;
    *compiler = (struct tool){
        .command = command,
        .limits = {cpu_ms, WALL_PER_CPU * cpu_ms, TOOL_MEMORY_BYTES},
        .output = &build->compiler_output,
        .errors = &build->compiler_output,
        .most_bytes = KEPT_OUTPUT,
    };
    return tool_run(compiler, &build->program, &build->sandbox, error);
}

static bool check_compiler(struct build *build, const struct tool *compiler)
{
    const char *output = buffer_string(&build->compiler_output);
    if (tool_succeeded(compiler))
        return true;
    build->compiler_failed = true;
    enum end_cause cause = compiler->end.cause;
    if (cause == END_CPU_LIMIT || cause == END_WALL_LIMIT)
        return refusal_set(&build->refusal, VERDICT_COMPILE_ERROR,
                           "compiling took more than %" PRIu64 " s",
                           build->program.compile_seconds);
    if (cause == END_MEMORY_LIMIT || cause == END_FILE_LIMIT)
        return refusal_set(&build->refusal, VERDICT_COMPILE_ERROR,
                           "compiling took more than %d MiB of memory and files", TOOL_MEMORY_MIB);
    program_explain_compile(&build->program, output, &build->refusal);
    return false;
}

/*
 * False, with no sandbox, if the program must be compiled without the cache: there is none, it
 * cannot be mounted, or the compiler passed a limit that it might have kept without it.
 */
static bool compile_with_cache(struct build *build, const struct program_request *request,
                               struct tool *compiler)
{
    char *cache = cache_find(&build->program, request);
    if (!cache)
        return false;
    struct sandbox_setup setup = program_sandbox_setup(&build->program, true);
    setup.cache = cache;
    SCOPED(string_list) command = cache_compile_command(&build->program);
    struct error unused;
    bool ended = sandbox_init(&build->sandbox, &setup, &unused) &&
                 run_compiler(build, &command, compiler, &unused) &&
                 compiler->end.cause == END_EXITED;
    if (!ended)
        sandbox_deinit(&build->sandbox);
    free(cache);
    return ended;
}

bool build_init(struct build *build, const struct program_request *request, bool confined)
{
    *build = (struct build){.sandbox.socket = -1};
    if (!program_init(&build->program, request, &build->refusal))
        return false;
    struct tool compiler;
    if (confined && compile_with_cache(build, request, &compiler))
        return check_compiler(build, &compiler);

    struct sandbox_setup setup = program_sandbox_setup(&build->program, confined);
    struct error error;
    if (!sandbox_init(&build->sandbox, &setup, &error))
        return build_fail(build, &error);
    if (!build->program.compile.count)
        return true;
    if (!run_compiler(build, &build->program.compile, &compiler, &error))
        return build_fail(build, &error);
    return check_compiler(build, &compiler);
}

void build_deinit(struct build *build)
{
    sandbox_deinit(&build->sandbox);
    program_deinit(&build->program);
    buffer_deinit(&build->compiler_output);
}
