/* A rejudge only proposes new results. Nothing that anyone sees changes until they are applied. */
#include "course/job_request.h"
#include "host/log.h"
#include "methods/access.h"
#include "methods/course.h"
#include "methods/expect_from.h"
#include "methods/methods.h"
#include "store/judgement_rows.h"

/* The student's earlier adjustments hold, unless new ones are given. */
static json_t *adjustments_for(struct call *call, const struct attempt_source *source)
{
    return call_has(call, "settings") ? call_map(call, "settings")
                                      : json_incref(source->adjustments);
}

static bool check_adjustments(struct call *call, const struct student_work *work)
{
    for (size_t i = 0; i < work->attempts.count; i++) {
        const struct attempt_source *source = &work->attempts.sources[i];
        if (i > 0 && (call_has(call, "settings") || source->adjustments == source[-1].adjustments ||
                      json_equal(source->adjustments, source[-1].adjustments)))
            continue;
        json_auto_t *adjustments = adjustments_for(call, source);
        if (!job_request_check_adjustments(work->grading.assignment, adjustments, call->error))
            return error_prefix(call->error, "the settings for %s", work->grading.student->user);
    }
    return true;
}

static json_t *encode_request(struct call *call, const struct student_work *work,
                              const struct attempt_source *source)
{
    json_auto_t *adjustments = adjustments_for(call, source);
    return job_request_encode(&(struct job_request){.store = work->store,
                                                    .row = work->row,
                                                    .user = work->grading.student->user,
                                                    .adjustments = adjustments,
                                                    .with_hidden = true,
                                                    .sandbox = !call_flag(call, "no_sandbox")});
}

static void propose(struct call *call, const struct student_work *work, int64_t submission,
                    const struct attempt_source *source)
{
    struct service *service = call->service;
    json_auto_t *adjustments = adjustments_for(call, source);
    json_auto_t *request = encode_request(call, work, source);
    struct job_row job = {.owner = call->peer->uid,
                          .holder = service_holder(service, call->peer),
                          .files = source->files,
                          .with_files = work->row->with_files,
                          .request = request};
    struct judgement_row judgement = {.job = jobs_add(service->jobs, &job),
                                      .submission = submission,
                                      .holder = job.holder,
                                      .revision = work->row->revision,
                                      .adjustments =
                                          json_object_size(adjustments) ? adjustments : NULL,
                                      .by = call->peer->name};
    judgement_rows_insert(service->store, &judgement);
}

/* Otherwise each of a student's attempts, judged side by side, would run the teacher's program. */
static bool prepare_expected(struct call *call, const struct student_work *work)
{
    if (work->attempts.count == 0)
        return true;
    json_auto_t *request =
        encode_request(call, work, &work->attempts.sources[work->attempts.count - 1]);
    return expect_from_prepare(call, work->row->with_files, request) ||
           error_prefix(call->error, "for %s", work->grading.student->user);
}

static enum call_status add(struct call *call)
{
    struct store *store = call->service->store;
    SCOPED(assignment_row) row = {0};
    SCOPED(student_row) found = {0};
    if (!course_read_student(call, &row, &found) || !course_check_kind(call, &row, false) ||
        !access_check_sandbox_choice(call))
        return CALL_FAILED;
    SCOPED(student_work) work = student_work_load(store, &row, &found.student, true);
    uint64_t *done = &call->peer->progress.done, first = *done;
    if (first == 0 && (!check_adjustments(call, &work) || !prepare_expected(call, &work)))
        return CALL_FAILED;
    if (first == 0)
        judgement_rows_withdraw(store, call->peer->holder, found.student.id);
    /* Only a reply can tell the caller of a failing store, so then there is no next turn. */
    for (size_t i = first; i < work.attempts.count && !store_has_failed(store); *done = ++i) {
        if (i > first && service_is_out_of_time(call->service) && !call->service->store_failing)
            return call_continue(call);
        propose(call, &work, work.attempts.items[i].id, &work.attempts.sources[i]);
    }
    return call_reply(call, json_pack("{sI}", "submissions", (json_int_t)work.attempts.count));
}

static json_t *describe_score(const struct result_summary *result)
{
    return json_pack("{ss? so? so?}", "verdict",
                     result->has_verdict ? verdict_name(result->verdict) : NULL, "score",
                     result->has_score ? value_amount(result->score) : NULL, "possible",
                     result->has_possible ? value_amount(result->possible) : NULL);
}

static bool is_same_score(const struct result_summary *one, const struct result_summary *other)
{
    return one->has_verdict == other->has_verdict && one->verdict == other->verdict &&
           one->has_score == other->has_score && one->score == other->score &&
           one->possible == other->possible;
}

static json_t *list_changes(const struct student_work *work, const struct attempt_rows *proposed)
{
    json_t *changes = json_array();
    for (size_t i = 0; i < proposed->count && i < work->attempts.count; i++) {
        struct result_summary before =
            grade_attempt(&work->grading, &work->attempts.items[i]).result;
        struct result_summary after = grade_attempt(&work->grading, &proposed->items[i]).result;
        if (!is_same_score(&before, &after) && !proposed->items[i].withdrawn)
            json_array_append_new(
                changes, json_pack("{sI so so}", "id", (json_int_t)proposed->items[i].id, "before",
                                   describe_score(&before), "after", describe_score(&after)));
    }
    return changes;
}

static enum call_status get(struct call *call)
{
    struct store *store = call->service->store;
    SCOPED(assignment_row) row = {0};
    SCOPED(student_row) found = {0};
    if (!course_read_student(call, &row, &found))
        return CALL_FAILED;
    int64_t id = found.student.id, holder = call->peer->holder;
    if (judgement_rows_count_proposed(store, holder, id, "queued") > 0)
        return call_await_job(call);
    if (!course_preload_attempts(call, id, holder))
        return CALL_FAILED;
    SCOPED(student_work) work = student_work_load(store, &row, &found.student, true);
    SCOPED(attempt_rows) proposed = submission_rows_attempts(store, id, holder);
    struct grade before = student_work_grade(&work);
    struct grade after = grade_student(&work.grading, proposed.items, proposed.count);
    json_int_t failed = judgement_rows_count_proposed(store, holder, id, "judge-error");
    return call_reply(call, json_pack("{ss so so so sI}", "user", found.student.user, "before",
                                      grade_encode(&before), "after", grade_encode(&after),
                                      "changes", list_changes(&work, &proposed), "failed", failed));
}

static enum call_status apply(struct call *call)
{
    struct store *store = call->service->store;
    if (job_rows_any_held_queued(store, call->peer->holder))
        return call_await_job(call);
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
        .staff_only = "rejudge an assignment",
        .parameters = {REQUIRED("assignment", TEXT), REQUIRED("user", TEXT),
                       OPTIONAL("settings", MAP), OPTIONAL("no_sandbox", FLAG)},
    },
    {
        .name = "rejudge.get",
        .handle = get,
        .staff_only = "see what rejudging would change",
        .parameters = {REQUIRED("assignment", TEXT), REQUIRED("user", TEXT)},
    },
    {.name = "rejudge.apply", .handle = apply, .staff_only = "rejudge an assignment"},
    {0},
};
