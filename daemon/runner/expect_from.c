#include "expect_from.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "exercise/expected.h"
#include "judge/exit_verdict.h"
#include "sandbox/process.h"
#include "submission/filename.h"
#include "wire/value.h"

#define fail(run, ...) error_set(&(run)->cause, "expect-from", __VA_ARGS__)

/* The teacher's program for one group. */
struct teacher {
    struct program_request request; /* all zeros until an output is missing */
    struct conversions conversions;
    struct build build;
    struct solvers solvers;
    const struct build *chosen; /* `build`, or a function's */
    const struct call *call;    /* of that function, or NULL */
};

static void teacher_deinit(struct teacher *teacher)
{
    solvers_deinit(&teacher->solvers);
    build_deinit(&teacher->build);
    conversions_deinit(&teacher->conversions);
    free(teacher->request.files.files);
}

void expect_from_deinit(struct expect_from *run)
{
    json_decref(run->added);
}

/* The files of one program, without the folder that they came in. The caller frees the array. */
static struct source_uploads find_files(const struct job *job, const char *name)
{
    const struct source_uploads *all = &job->expect_from;
    struct source_uploads own = {memory_new(all->count + 1, sizeof *own.files), 0};
    char *folder = filename_expect_from_folder(name);
    for (size_t i = 0; i < all->count; i++) {
        own.files[own.count] = all->files[i];
        own.count += text_skip_prefix(&own.files[own.count].name, folder);
    }
    free(folder);
    return own;
}

static bool has_copy(const struct source_uploads *uploads, const struct source_upload *file)
{
    for (size_t i = 0; i < uploads->count; i++)
        if (uploads->files[i].length == file->length &&
            memcmp(uploads->files[i].bytes, file->bytes, file->length) == 0)
            return true;
    return false;
}

/* As `with = .` would have it. One file of several may well be meant for both. */
static bool is_given_to_students(const struct job *job, const struct source_uploads *files)
{
    for (size_t i = 0; i < files->count; i++)
        if (!has_copy(&job->request.with, &files->files[i]))
            return false;
    return true;
}

/* Where students write a function, the teacher's may be one too. */
static bool choose_function(struct teacher *teacher, const struct plan *plan)
{
    struct plan anywhere = *plan;
    struct solver_choice choice;
    anywhere.place = ANSWER_ANYWHERE;
    if (!solvers_choose(&teacher->solvers, &anywhere, &choice))
        return false;
    teacher->chosen = &choice.solvers[0]->build;
    teacher->call = &choice.solvers[0]->roles.call;
    return true;
}

/* A function of the name that is asked for comes first. Any other is only a guess, so it is last.
 */
static bool choose(struct teacher *teacher, const struct plan *plan)
{
    if (plan->call_mode == CALL_SIGNATURE && choose_function(teacher, plan))
        return true;
    bool built = build_init(&teacher->build, &teacher->request, teacher->solvers.confined);
    bool may_guess = plan->call_mode == CALL_AUTO && !teacher->build.program.has_entry;
    return (may_guess && choose_function(teacher, plan)) || built;
}

static bool prepare(struct expect_from *run, struct teacher *teacher, const struct plan *plan)
{
    const struct job *job = run->job;
    teacher->request = (struct program_request){.files = find_files(job, plan->expect_from),
                                                .recipes = job->request.recipes,
                                                .memory_bytes = plan->memory_bytes};
    teacher->solvers = (struct solvers){.request = &teacher->request, .confined = job->confined};
    if (!teacher->request.files.count)
        return fail(run, "was not sent with the teacher's files");
    if (is_given_to_students(job, &teacher->request.files))
        return fail(run,
                    "is also named by 'with' or 'helper', where students' programs can read it");
    struct error error;
    if (!convert_files(&teacher->conversions, &teacher->request, job->confined, &error)) {
        run->sandbox_failed = teacher->conversions.sandbox_failed;
        return fail(run, "could not be read: %s", error.message);
    }
    if (choose(teacher, plan))
        return true;
    run->sandbox_failed = teacher->build.sandbox_failed;
    return fail(run, "could not be built: %s", teacher->build.refusal.message);
}

static bool capture(void *context, int stream, const char *bytes, size_t length)
{
    struct execution *execution = context;
    if (stream == PROCESS_STDOUT)
        buffer_append(&execution->opening, bytes, length);
    else
        execution_add_errors(execution, bytes, length);
    execution->over_output_limit = execution->opening.length > execution->output_limit;
    return !execution->over_output_limit;
}

/* It gets what a student's program gets, and has the same limits. */
static bool execute(struct test_context *context, const struct buffer *input,
                    struct execution *execution)
{
    const struct plan *plan = context->plan;
    const struct program *program = context->program;
    SCOPED(string_list) command = test_run_command(context, &execution->given);
    struct process process = {
        .kind = INIT_TEST,
        .arguments = command.items,
        .environment = program->environment.items,
        .input = input,
        .limits = {plan->cpu_ms, plan->wall_ms, plan->memory_bytes},
        .on_output = capture,
        .context = execution,
    };
    if (!process_run(&process, context->sandbox, &context->error))
        return false;
    execution->end = process.end;
    execution_read_errors(execution, program);
    return true;
}

/* No ending is excused, since nothing could tell us that the answer is whole. */
static bool check_ending(struct expect_from *run, const struct test_context *context,
                         struct execution *execution)
{
    const char *text = buffer_string(&execution->opening);
    struct report report = {.verdict = VERDICT_CRASHED};
    if (execution->over_output_limit)
        return fail(run, "It printed too much: the limit is %d KiB for all inputs together.",
                    LIMIT_EXPECTED_BYTES >> 10);
    exit_verdict_weigh(execution, context, &report);
    if (report.message[0])
        return fail(run, "%s", report.message);
    if (strlen(text) < execution->opening.length)
        return fail(run, "It printed something that is not text.");
    return text[strspn(text, " \t\r\n\f\v")] || fail(run, "It printed nothing.");
}

static void name_input(struct expect_from *run, const struct test_context *context,
                       const struct puzzle *puzzle, struct buffer *input)
{
    enum { MOST_SHOWN = 60 };
    SCOPED(buffer) shown = {0};
    if (context->call)
        signature_write(&context->call->signature, puzzle, context->call->labels, &shown);
    for (const char *at = buffer_string(input); at[0] && at[1]; at++)
        buffer_append(&shown, *at == '\n' ? "\\n" : at, *at == '\n' ? 2 : 1);
    error_prefix(&run->cause, "failed on the input '%.*s%s'", MOST_SHOWN, buffer_string(&shown),
                 shown.length > MOST_SHOWN ? "..." : "");
}

/* A new {data}, or NULL. */
static json_t *run_test(struct expect_from *run, const struct teacher *teacher,
                        const struct plan *plan, const struct puzzle *puzzle)
{
    assert(teacher->chosen);
    struct test_context context = {.sandbox = &teacher->chosen->sandbox,
                                   .program = &teacher->chosen->program,
                                   .plan = plan,
                                   .call = teacher->call};
    size_t used = (size_t)count_min(expected_count_bytes(run->outputs), LIMIT_EXPECTED_BYTES);
    struct execution execution = {.given = *puzzle, .output_limit = LIMIT_EXPECTED_BYTES - used};
    SCOPED(buffer) input = {0};
    if (!teacher->call)
        expected_input(plan, puzzle, &input);
    json_t *output = NULL;
    if (!execute(&context, &input, &execution))
        fail(run, "could not be run: %s", context.error.message);
    else if (!check_ending(run, &context, &execution))
        name_input(run, &context, puzzle, &input);
    else
        output = json_pack("{so}", "data",
                           value_bytes(execution.opening.data, execution.opening.length));
    buffer_deinit(&execution.opening);
    buffer_deinit(&execution.errors);
    return output;
}

/* The program is built only if an output is missing. */
static bool run_group(struct expect_from *run, const struct plan *plan)
{
    json_auto_t *keys = expected_keys(plan->settings);
    SCOPED(teacher) teacher = {.build.sandbox.socket = -1, .chosen = &teacher.build};
    for (size_t i = 0; i < json_array_size(keys); i++) {
        const char *key = json_string_value(json_array_get(keys, i));
        if (json_object_get(run->outputs, key))
            continue;
        if (!teacher.request.recipes && !prepare(run, &teacher, plan))
            return false;
        json_t *output = run_test(run, &teacher, plan, &plan->puzzles[i]);
        if (!output)
            return false;
        json_object_set(run->outputs, key, output);
        json_object_set_new(run->added, key, output);
    }
    return true;
}

bool expect_from_run(struct expect_from *run)
{
    run->added = json_object();
    for (size_t i = 0; i < run->job->group_count; i++) {
        const struct plan *plan = &run->job->groups[i].plan;
        if (run_group(run, plan))
            continue;
        struct error detail = run->cause;
        return fail(run, "the teacher's program %.100s %s", plan->expect_from, detail.message);
    }
    return true;
}
