/*
 * hanoi-runner does one job for the daemon. The job comes on stdin as its length (4 bytes, most
 * significant first) and a MessagePack map, and the result leaves on stdout as another.
 *
 * The end of stdin cancels the job, and so does any fatal signal. There is nothing to tidy first:
 * hanoi-init does that once we are gone.
 */
#include <arpa/inet.h>
#include <errno.h>
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "doctor.h"
#include "expect_from.h"
#include "fix_json.h"
#include "job_json.h"
#include "system/io.h"
#include "wire/value.h"

#define TEACHER_FAILED                                                                         \
    "the teacher's program failed, which is not your program's fault; staff can see why with " \
    "'hanoi rejudge'"

enum { MAX_JOB_BYTES = 64 << 20, LARGE_BLOCK_BYTES = 128 << 10, KEPT_FREE_BYTES = 8 << 20 };

static json_t *read_job(void)
{
    uint32_t header;
    if (fread(&header, sizeof header, 1, stdin) != 1 || ntohl(header) > MAX_JOB_BYTES)
        return NULL;
    size_t length = ntohl(header);
    char *bytes = memory_new(length + 1, 1);
    json_t *job =
        fread(bytes, 1, length, stdin) == length ? value_decode_trusted(bytes, length) : NULL;
    free(bytes);
    return job;
}

static void *await_cancellation(void *unused)
{
    (void)unused;
    char byte;
    for (ssize_t got = 1; got > 0 || (got < 0 && errno == EINTR);)
        got = read(STDIN_FILENO, &byte, 1);
    _exit(EXIT_FAILURE);
}

static bool write_result(const json_t *result)
{
    struct buffer packed = {0};
    value_write(&packed, result);
    bool written = io_write_all(STDOUT_FILENO, packed.data, packed.length);
    buffer_deinit(&packed);
    return written;
}

static json_t *run_job(struct job *job)
{
    job_run(job);
    json_t *result = job_json_encode(job);
    fix_json_add_failure(result, job);
    return result;
}

static json_t *fail_job(struct job *job, const char *message)
{
    job_fail(job, message);
    return job_json_encode(job);
}

static json_t *skip_job(struct job *job)
{
    job_skip(job);
    return job_json_encode(job);
}

/* Why the teacher's program failed is told only to whoever runs it with no submission. */
static json_t *run_with_expected(struct job *job, const json_t *request)
{
    SCOPED(expect_from) run = {.job = job, .outputs = json_object_get(request, "expected")};
    bool answered = expect_from_run(&run);
    job->build.sandbox_failed = run.sandbox_failed;
    json_t *result;
    if (value_flag(request, "expect_only"))
        result = answered ? skip_job(job) : fail_job(job, run.cause.message);
    else
        result = answered ? run_job(job) : fail_job(job, TEACHER_FAILED);
    json_object_set(result, "expected", run.added);
    return result;
}

static json_t *judge(const json_t *request)
{
    struct job job;
    struct recipe_set recipes = {0};
    struct error error;
    bool ready = job_json_decode(&job, request, &error) &&
                 recipe_set_init(&recipes, value_string(request, "recipes"), &error);
    job.request.recipes = &recipes;
    ready = ready && convert_files(&job.conversions, &job.request, job.confined, &error);
    const json_t *to_fix = json_object_get(request, "to_fix");
    job.request.may_fill_cache = !to_fix; /* a search has little time */
    json_t *result;
    if (to_fix)
        result = ready ? fix_json_search(&job, to_fix) : json_object();
    else
        result = ready ? run_with_expected(&job, request) : fail_job(&job, error.message);
    job_deinit(&job);
    recipe_set_deinit(&recipes);
    return result;
}

static json_t *answer(const json_t *request)
{
    if (value_flag(request, "doctor"))
        return doctor_examine(value_string(request, "recipes"), job_json_is_confined(request));
    return judge(request);
}

int main(int argc, char **argv)
{
    (void)argv;
    json_auto_t *job = argc == 1 && !isatty(STDIN_FILENO) ? read_job() : NULL;
    if (!json_is_object(job)) {
        fputs("hanoi-runner takes a job from hanoid; use `hanoi judge`\n", stderr);
        return 2;
    }
    signal(SIGCHLD, SIG_DFL); /* were it ignored, no exit status could be had */
    /* A test touches little of its large blocks, so clearing used ones is a waste. */
    mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES);
    mallopt(M_TRIM_THRESHOLD, KEPT_FREE_BYTES);
    pthread_t watcher;
    if (pthread_create(&watcher, NULL, await_cancellation, NULL) != 0)
        return EXIT_FAILURE;
    json_auto_t *result = answer(job);
    return write_result(result) ? EXIT_SUCCESS : EXIT_FAILURE;
}
