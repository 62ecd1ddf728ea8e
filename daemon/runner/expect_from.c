#include "expect_from.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "exercise/expected.h"
#include "judge/exit_verdict.h"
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

/* A function with the name that is asked for comes first. Any other is a guess, so it is last. */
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

/* No ending is excused, since nothing could tell us that the answer is whole. */
static bool check_ending(struct expect_from *run, const struct test_context *context,
                         struct recording *recording)
{
    const struct execution *execution = &recording->execution;
    const char *text = buffer_string(&recording->output);
    struct report report = {.verdict = VERDICT_CRASHED};
    if (execution->over_output_limit)
        return fail(run, "It printed too much: the limit is %d KiB for all inputs together.",
                    LIMIT_EXPECTED_BYTES >> 10);
    exit_verdict_weigh(execution, context, &report);
    if (report.message[0])
        return fail(run, "%s", report.message);
    if (strlen(text) < recording->output.length)
        return fail(run, "It printed something that is not text.");
    return !slice_is_blank(slice_of(text)) || fail(run, "It printed nothing.");
}

static void name_input(struct expect_from *run, const struct test_context *context,
                       const struct puzzle *puzzle)
{
    enum { MOST_SHOWN = 60 };
    SCOPED(buffer) shown = {0}, input = {0};
    if (context->call)
        signature_write(&context->call->signature, puzzle, context->call->labels, &shown);
    else
        expected_input(context->plan, puzzle, &input);
    for (const char *at = buffer_string(&input); at[0] && at[1]; at++)
        buffer_append(&shown, *at == '\n' ? "\\n" : at, *at == '\n' ? 2 : 1);
    error_prefix(&run->cause, "failed on the input '%.*s%s'", MOST_SHOWN, buffer_string(&shown),
                 shown.length > MOST_SHOWN ? "..." : "");
}

/* It gets what a student's program gets, and has the same limits. See expected_input(). */
static struct recording record(const struct expect_from *run, struct test_context *context,
                               const struct puzzle *puzzle)
{
    uint64_t used = (uint64_t)count_min(expected_count_bytes(run->outputs), LIMIT_EXPECTED_BYTES);
    bool has_cases = context->plan->cases && !context->call;
    return test_run_record(context, has_cases ? context->plan->puzzles : puzzle,
                           has_cases ? puzzle->case_number : 1, LIMIT_EXPECTED_BYTES - used);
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
    SCOPED(recording) recording = record(run, &context, puzzle);
    if (context.broken)
        fail(run, "could not be run: %s", context.error.message);
    else if (!check_ending(run, &context, &recording))
        name_input(run, &context, puzzle);
    else
        return json_pack("{so}", "data",
                         value_bytes(recording.output.data, recording.output.length));
    return NULL;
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
