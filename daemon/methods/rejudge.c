/* A rejudge only proposes new results. Nothing that anyone sees changes until they are applied. */
#include "course/job_request.h"
#include "host/log.h"
#include "methods/course.h"
#include "methods/methods.h"
#include "store/judgement_rows.h"
#include "store/submission_rows.h"

/* The student's earlier adjustments hold, unless new ones are given. */
static json_t *adjustments_for(struct call *call, const json_t *attempt)
{
    return call_has(call, "settings") ? call_map(call, "settings")
                                      : json_incref(json_object_get(attempt, "adjustments"));
}

static bool check_student(struct call *call, const json_t *assignment, const json_t *student)
{
    json_auto_t *attempts =
        submission_rows_attempts(call->service->store, value_integer(student, "id"), 0);
    size_t i;
    const json_t *attempt;
    json_array_foreach (attempts, i, attempt) {
        json_auto_t *adjustments = adjustments_for(call, attempt);
        if (!job_request_check_adjustments(assignment, adjustments, call->error))
            return error_prefix(call->error, "the settings for %s", value_text(student, "user"));
    }
    return true;
}

static void propose(struct call *call, const json_t *assignment, const json_t *student,
                    const json_t *attempt)
{
    struct service *service = call->service;
    json_auto_t *adjustments = adjustments_for(call, attempt);
    json_auto_t *request =
        job_request_encode(&(struct job_request){.store = service->store,
                                                 .assignment = assignment,
                                                 .user = value_text(student, "user"),
                                                 .adjustments = adjustments,
                                                 .with_hidden = true,
                                                 .sandbox = !call_flag(call, "no_sandbox")});
    struct job_row job = {.owner = call->peer->uid,
                          .holder = service_holder(service, call->peer),
                          .files = value_integer(attempt, "files"),
                          .with_files = value_integer(assignment, "with_files"),
                          .request = request};
    struct judgement_row judgement = {.job = jobs_add(service->jobs, &job),
                                      .submission = value_integer(attempt, "id"),
                                      .holder = job.holder,
                                      .revision = value_integer(assignment, "revision"),
                                      .adjustments =
                                          json_object_size(adjustments) ? adjustments : NULL,
                                      .by = call->peer->name};
    judgement_rows_insert(service->store, &judgement);
}

static enum call_status add(struct call *call)
{
    struct store *store = call->service->store;
    json_auto_t *assignment = course_read_assignment(call);
    json_auto_t *student = assignment ? course_read_student(call, assignment) : NULL;
    if (!student || !course_check_sandbox_choice(call) || !check_student(call, assignment, student))
        return CALL_FAILED;
    json_auto_t *attempts = submission_rows_attempts(store, value_integer(student, "id"), 0);
    size_t i;
    const json_t *attempt;
    judgement_rows_withdraw(store, call->peer->holder, value_integer(student, "id"));
    json_array_foreach (attempts, i, attempt)
        propose(call, assignment, student, attempt);
    return call_reply(call,
                      json_pack("{sI}", "submissions", (json_int_t)json_array_size(attempts)));
}

static json_t *list_changes(const struct student_work *work, const json_t *proposed)
{
    json_t *changes = json_array();
    for (size_t i = 0; i < json_array_size(proposed); i++) {
        const json_t *attempt = json_array_get(work->attempts, i);
        json_auto_t *old = grade_attempt(&work->grading, attempt);
        json_auto_t *new = grade_attempt(&work->grading, json_array_get(proposed, i));
        json_auto_t *before = value_pick(old, "verdict", "score", "possible");
        json_auto_t *after = value_pick(new, "verdict", "score", "possible");
        if (!json_equal(before, after))
            json_array_append_new(changes,
                                  json_pack("{sI sO sO}", "id", value_integer(attempt, "id"),
                                            "before", before, "after", after));
    }
    return changes;
}

static enum call_status get(struct call *call)
{
    struct store *store = call->service->store;
    json_auto_t *assignment = course_read_assignment(call);
    json_auto_t *student = assignment ? course_read_student(call, assignment) : NULL;
    int64_t id = value_integer(student, "id"), holder = call->peer->holder;
    if (!student)
        return CALL_FAILED;
    if (judgement_rows_count_proposed(store, holder, id, "queued") > 0)
        return course_await_job(call);
    struct student_work work;
    student_work_init(&work, store, assignment, json_incref(student), true);
    json_auto_t *proposed = submission_rows_attempts(store, id, holder);
    json_t *reply = json_pack(
        "{ss so so so sI}", "user", value_text(student, "user"), "before",
        grade_student(&work.grading, work.attempts), "after",
        grade_student(&work.grading, proposed), "changes", list_changes(&work, proposed), "failed",
        (json_int_t)judgement_rows_count_proposed(store, holder, id, "judge-error"));
    student_work_deinit(&work);
    return call_reply(call, reply);
}

static enum call_status apply(struct call *call)
{
    struct store *store = call->service->store;
    if (job_rows_any_held_queued(store, call->peer->holder))
        return course_await_job(call);
    int applied = judgement_rows_apply(store, call->peer->holder);
    if (applied > 0)
        log_line("%s applies %d new results", call->peer->name, applied);
    call->peer->wants_sync = call->service->woken = true;
    return call_reply(call, json_pack("{si}", "applied", applied));
}

const struct method rejudge_methods[] = {
    {
        .name = "rejudge.add",
        .handle = add,
        .staff_only = true,
        .parameters = {REQUIRED("assignment", TEXT), REQUIRED("user", TEXT),
                       OPTIONAL("settings", MAP), OPTIONAL("no_sandbox", FLAG)},
    },
    {
        .name = "rejudge.get",
        .handle = get,
        .staff_only = true,
        .parameters = {REQUIRED("assignment", TEXT), REQUIRED("user", TEXT)},
    },
    {.name = "rejudge.apply", .handle = apply, .staff_only = true},
    {0},
};
