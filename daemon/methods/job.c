/* Practice jobs: they are judged while their connection waits, and only their results are kept. */
#include <stdlib.h>

#include "assignment/result.h"
#include "base/memory.h"
#include "base/text.h"
#include "course/job_request.h"
#include "exercise/plan.h"
#include "host/log.h"
#include "methods/access.h"
#include "methods/course.h"
#include "methods/expect_from.h"
#include "methods/methods.h"
#include "submission/size_limits.h"

/* Others wait for the same workers, so only staff may ask for more. */
enum { MOST_CPU_SECONDS = 10, MOST_WALL_SECONDS = 32, MOST_MEMORY_MIB = 1024 };

static bool check_limits(struct call *call, const struct plan *plan)
{
    if (call->peer->staff ||
        (plan->cpu_ms <= MOST_CPU_SECONDS * 1000 && plan->wall_ms <= MOST_WALL_SECONDS * 1000 &&
         plan->memory_bytes <= (uint64_t)MOST_MEMORY_MIB << 20))
        return true;
    return error_set(call->error, "limit",
                     "only staff may allow more than %d s of CPU time, %d s of wall time or %d MiB",
                     MOST_CPU_SECONDS, MOST_WALL_SECONDS, MOST_MEMORY_MIB);
}

static bool check_room(struct call *call)
{
    struct service *service = call->service;
    const struct quota *quota = &service->config->quota;
    uint32_t user = call->peer->uid;
    if (call->peer->staff)
        return true;
    /* A client tries again after "queue-full", so it must be told if the queue cannot shrink. */
    if (job_rows_count_queued_practice(service->store, user) >= quota->queued_jobs)
        return service_check_jobs_can_end(service, 0, call->error) &&
               error_set(call->error, "queue-full", "you have reached the limit of %ju queued jobs",
                         (uintmax_t)quota->queued_jobs);
    /* Old results are deleted to make room, since a user has no other way to remove them. */
    struct account *account = accounts_get(&service->accounts, user);
    do
        account->counted = false;
    while (service_count_usage(service, account)->stored_bytes > quota->stored_bytes &&
           job_rows_forget_oldest(service->store, user));
    return true;
}

/* Takes over `request`. */
static enum call_status queue_job(struct call *call, struct job_row *row, json_t *request,
                                  bool brings_tests)
{
    json_auto_t *owned = request;
    /* It takes the place in the queue that the teacher's programs just had. */
    bool has_place = call->peer->progress.job;
    if (!access_check_sandbox_choice(call) || !(has_place || check_room(call)))
        return CALL_FAILED;
    if (brings_tests && !expect_from_prepare(call, row->with_files, owned))
        return CALL_FAILED;
    json_object_set_new(owned, "sandbox", json_boolean(!call_flag(call, "no_sandbox")));
    row->owner = call->peer->uid;
    row->holder = service_holder(call->service, call->peer);
    row->request = owned;
    return call_reply(call,
                      json_pack("{sI}", "id", (json_int_t)jobs_add(call->service->jobs, row)));
}

static json_t *request_from_settings(struct call *call)
{
    json_auto_t *settings = call_map(call, "settings");
    struct plan plan;
    if (!plan_init(&plan, settings, call->error) || !check_limits(call, &plan))
        return NULL;
    return json_pack("{s[{sO sb si}] sI}", "groups", "settings", settings, "hidden", false, "total",
                     plan.test_count, "seconds", (json_int_t)plan_seconds(&plan));
}

/* The limits of a file are the caller's own choice; those of a posted assignment are staff's. */
static bool check_practice_groups(struct call *call, const json_t *request)
{
    const json_t *groups = json_object_get(request, "groups");
    struct plan plan;
    for (size_t i = 0; call_has(call, "text") && i < json_array_size(groups); i++)
        if (!plan_init(&plan, json_object_get(json_array_get(groups, i), "settings"),
                       call->error) ||
            !check_limits(call, &plan))
            return false;
    return json_array_size(groups) > 0 ||
           error_set(call->error, "forbidden",
                     "all the tests of this assignment are hidden, so there is none to try");
}

static bool may_see_hidden(struct call *call, const struct assignment_row *row)
{
    struct store *store = call->service->store;
    SCOPED(student_row) found = student_rows_find(store, row->id, call->peer->name);
    SCOPED(student_work) work = student_work_load(store, row, &found.student, call->peer->staff);
    return work.grading.sees_hidden || call_has(call, "text");
}

static json_t *request_from_assignment(struct call *call, struct job_row *job)
{
    SCOPED(assignment_row) row = {0};
    if (!(call_has(call, "text") ? course_read_file(call, &row)
                                 : course_read_assignment(call, &row)) ||
        !course_check_kind(call, &row, false))
        return NULL;
    SCOPED(student_row) caller = student_rows_find(call->service->store, row.id, call->peer->name);
    if (!course_preload_attempts(call, caller.student.id, 0))
        return NULL;
    if (row.id)
        job->with_files = row.with_files;
    /* No error for one who may not: that would tell them whether there are any. */
    json_auto_t *request = job_request_encode(&(struct job_request){
        .store = call->service->store,
        .row = &row,
        .user = call->peer->name,
        .with_hidden = call_flag(call, "hidden") && may_see_hidden(call, &row)});
    json_object_set_new(request, "rehearsal",
                        json_pack("{ss* si sb}", "assignment", row.id ? row.assignment.name : NULL,
                                  "reveal", row.assignment.reveal, "student_view",
                                  call_flag(call, "student_view")));
    return check_practice_groups(call, request) ? json_incref(request) : NULL;
}

static enum call_status submit(struct call *call)
{
    char path[LIMIT_FILE_NAME_BYTES];
    struct slice given = call_bytes(call, "path");
    struct job_row row = {.path = text_clean(path, sizeof path, given.bytes, given.length)};
    if (!access_read_upload(call, "upload", &row.files) ||
        !access_read_upload(call, "with", &row.with_files))
        return CALL_FAILED;
    bool rehearsal = call_has(call, "assignment") || call_has(call, "text");
    if (call_has(call, "settings") + call_has(call, "assignment") + call_has(call, "text") > 1)
        return call_fail(call, ERROR_USAGE, "give only one of 'settings', 'assignment' and 'text'");
    json_t *request = rehearsal ? request_from_assignment(call, &row) : request_from_settings(call);
    return request ? queue_job(call, &row, request, !call_has(call, "assignment")) : CALL_FAILED;
}

static enum call_status doctor(struct call *call)
{
    return queue_job(call, &(struct job_row){0}, json_pack("{sb}", "doctor", true), false);
}

static json_t *encode_status(const struct job_status *job)
{
    return json_pack("{sI ss? sI ss}", "id", (json_int_t)job->id, "path",
                     job->has_path ? job->path : NULL, "created", (json_int_t)job->created, "state",
                     job->done ? "done" : "queued");
}

/*
 * A `rehearsal` is a practice job with an assignment's tests. If that is posted, its present
 * `reveal` applies. Whoever brings their own tests sees everything, unless they ask for a student's
 * view. Returns a new reference.
 */
static json_t *filter_by_reveal(struct call *call, int64_t id, json_t *described)
{
    json_auto_t *request = job_rows_request(call->service->store, id);
    const json_t *rehearsal = json_object_get(request, "rehearsal");
    const char *name = value_string(rehearsal, "assignment");
    bool asked = value_flag(rehearsal, "student_view") || call_flag(call, "student_view");
    if (!rehearsal || !(asked || (name && !call->peer->staff)))
        return json_incref(described);
    SCOPED(assignment_row) row = {0};
    bool posted = name && assignment_rows_find(call->service->store, name, &row);
    return reveal_filter(described, posted ? row.assignment.reveal
                                           : (enum reveal)value_integer(rehearsal, "reveal"));
}

static json_t *describe(struct call *call, const struct job_status *job)
{
    struct store *store = call->service->store;
    json_auto_t *result = job_rows_result(store, job->id);
    json_auto_t *described = encode_status(job);
    struct error error;
    json_t *shown = job->has_path ? result_describe(result, true, &error) : json_incref(result);
    if (job->has_path && !shown)
        store_fail_damaged(store, error.message);
    json_object_update_new(described, shown);
    return filter_by_reveal(call, job->id, described);
}

bool job_is_awaited(struct call *call, int64_t job, bool is_done, bool with_hidden)
{
    if (!call_flag(call, "wait_for_fix"))
        return !is_done && call_flag(call, "wait");
    return !is_done || job_rows_is_searching(call->service->store, job, with_hidden);
}

static enum call_status get(struct call *call)
{
    uint64_t id = call_integer(call, "id", 0);
    SCOPED(submission_rows) found = course_find_submission(call, id);
    if (found.count > 0)
        return submission_get(call, found.items);
    struct job_status job;
    if (!job_rows_find(call->service->store, (int64_t)id, &job) || !job.holder ||
        (!call->peer->staff && job.owner != call->peer->uid))
        return call_fail(call, "no-such-job", "there is no result %ju; 'hanoi results' lists yours",
                         (uintmax_t)id);
    if (job_is_awaited(call, job.id, job.done, true))
        return call_await_job(call);
    return call_reply(call, describe(call, &job));
}

static enum call_status list(struct call *call)
{
    struct job_status *page = memory_new(LIMIT_PAGE_ROWS, sizeof *page);
    size_t count = job_rows_list(call->service->store, call->peer->uid,
                                 (int64_t)call_integer(call, "after", 0), page);
    json_t *jobs = json_array();
    for (size_t i = 0; i < count; i++) {
        json_t *job = encode_status(&page[i]);
        json_object_set_new(job, "verdict",
                            page[i].done ? json_string(verdict_name(page[i].verdict))
                                         : json_null());
        json_array_append_new(jobs, job);
    }
    free(page);
    return call_reply_page(call, "jobs", jobs);
}

/* A new array; NULL unless all their users' names are known. */
static json_t *describe_unfinished(struct call *call, int64_t after_id, size_t most)
{
    struct service *service = call->service;
    struct unfinished_job page[LIMIT_PAGE_ROWS];
    size_t count = job_rows_list_unfinished(service->store, after_id, most, page);
    json_auto_t *jobs = json_array();
    bool named = true;
    for (size_t i = 0; i < count; i++) {
        char user[USER_NAME_SIZE] = "";
        int64_t seconds = jobs_seconds_running(service->jobs, page[i].id);
        named &= users_name(service->users, page[i].owner, user, call->error);
        json_object_update_new(page[i].described,
                               json_pack("{ss ss so?}", "user", user, "state",
                                         seconds < 0 ? "waiting" : "running", "seconds",
                                         seconds < 0 ? NULL : json_integer(seconds)));
        json_array_append_new(jobs, page[i].described);
    }
    return named ? json_incref(jobs) : NULL;
}

static enum call_status list_unfinished(struct call *call)
{
    json_t *jobs =
        describe_unfinished(call, (int64_t)call_integer(call, "after", 0), LIMIT_PAGE_ROWS);
    return jobs ? call_reply_page(call, "jobs", jobs) : CALL_FAILED;
}

static enum call_status cancel(struct call *call)
{
    uint64_t id = call_integer(call, "id", 0);
    json_auto_t *found = describe_unfinished(call, (int64_t)(id - 1), 1);
    if (!found)
        return CALL_FAILED;
    json_t *job = json_array_get(found, 0);
    if ((uint64_t)value_integer(job, "id") != id ||
        !jobs_cancel(call->service->jobs, (int64_t)id, call->peer->name))
        return call_fail(call, "no-such-job", "no job %ju is running or waiting", (uintmax_t)id);
    log_line("%s cancels job %ju of %s", call->peer->name, (uintmax_t)id, value_text(job, "user"));
    call->peer->wants_sync = true;
    return call_reply(call, json_incref(job));
}

const struct method job_methods[] = {
    {
        .name = "job.submit",
        .handle = submit,
        .parameters = {REQUIRED("upload", INTEGER), OPTIONAL("with", INTEGER),
                       OPTIONAL("path", TEXT), OPTIONAL("settings", MAP),
                       OPTIONAL("assignment", TEXT), OPTIONAL("text", BYTES),
                       OPTIONAL("file", TEXT), OPTIONAL("hidden", FLAG),
                       OPTIONAL("student_view", FLAG), OPTIONAL("no_sandbox", FLAG)},
    },
    {.name = "job.doctor", .handle = doctor, .parameters = {OPTIONAL("no_sandbox", FLAG)}},
    {
        .name = "job.get",
        .handle = get,
        .parameters = {REQUIRED("id", INTEGER), OPTIONAL("wait", FLAG),
                       OPTIONAL("wait_for_fix", FLAG), OPTIONAL("judgement", INTEGER),
                       OPTIONAL("student_view", FLAG)},
    },
    {.name = "job.list", .handle = list, .parameters = {OPTIONAL("after", INTEGER)}},
    {
        .name = "job.queue",
        .handle = list_unfinished,
        .staff_only = "list everyone's jobs",
        .parameters = {OPTIONAL("after", INTEGER)},
    },
    {
        .name = "job.cancel",
        .handle = cancel,
        .staff_only = "cancel a job",
        .parameters = {REQUIRED("id", INTEGER)},
    },
    {0},
};
