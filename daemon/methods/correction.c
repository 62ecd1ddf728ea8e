/* Staff put a submission right. Nothing is deleted, and each reply says which score it changed. */
#include <stdlib.h>

#include "assignment/datetime.h"
#include "host/log.h"
#include "methods/course.h"
#include "methods/methods.h"

/* Gives a new array of the changes of score, or NULL with the call's error. */
typedef json_t *corrector(struct call *call, struct student_work *work, struct attempt attempt,
                          const char *why);

static json_t *store_amended(struct call *call, struct student_work *work,
                             const struct attempt *amended, struct action action)
{
    submission_rows_update(work->store, amended);
    course_record_action(
        call, (struct action_subject){work->row->id, work->grading.student->id, amended->id},
        action);
    log_line("%s: %s submission %lld", call->peer->name, action.name, (long long)amended->id);
    return student_work_amend(work, amended);
}

json_t *correction_redate(struct call *call, struct student_work *work, struct attempt amended,
                          const char *why)
{
    const struct attempt *old = student_work_find(work, amended.id);
    if (!old || old->handed_in == amended.handed_in)
        return json_array();
    char from[DATETIME_SIZE], to[DATETIME_SIZE];
    char *detail = memory_printf("from %s to %s",
                                 old->handed_in ? datetime_format(old->handed_in, from) : "no date",
                                 datetime_format(amended.handed_in, to));
    amended.marked_late = false;
    json_t *changes = store_amended(
        call, work, &amended, (struct action){.name = "redate", .detail = detail, .why = why});
    free(detail);
    return changes;
}

static json_t *set_time(struct call *call, struct student_work *work, struct attempt attempt,
                        const char *why)
{
    if (!datetime_parse(call_text(call, "at"), DATETIME_FIRST_SECOND, &attempt.handed_in,
                        call->error))
        return NULL;
    if (!call_flag(call, "preview"))
        return correction_redate(call, work, attempt, why);
    attempt.marked_late = false;
    return student_work_amend(work, &attempt);
}

static json_t *set_withdrawn(struct call *call, struct student_work *work, struct attempt attempt,
                             const char *why)
{
    bool withdrawn = !call_flag(call, "undo");
    if (attempt.withdrawn == withdrawn)
        return json_array();
    attempt.withdrawn = withdrawn;
    return store_amended(call, work, &attempt,
                         (struct action){.name = withdrawn ? "withdraw" : "restore", .why = why});
}

static enum call_status reply_corrected(struct call *call, const struct student_work *work,
                                        struct submission submission, json_t *changes)
{
    const struct attempt *corrected = student_work_find(work, submission.attempt.id);
    if (corrected)
        submission.attempt = *corrected;
    json_t *reply = student_work_describe(work, &submission);
    json_object_set_new(reply, "changes", changes);
    return call_reply(call, reply);
}

static enum call_status correct(struct call *call, corrector *change)
{
    struct store *store = call->service->store;
    char why[COURSE_LINE_SIZE];
    uint64_t id = call_integer(call, "id", 0);
    SCOPED(submission_rows) found = course_find_submission(call, id);
    if (found.count == 0)
        return call_fail(call, "no-such-job", "there is no submission %ju", (uintmax_t)id);
    if (!course_read_line(call, "why", why))
        return CALL_FAILED;
    /* What it does to the score cannot be shown before it has one. */
    if (!found.items->attempt.has_result)
        return call_await_job(call);
    if (!course_preload_attempts(call, found.items->student, 0))
        return CALL_FAILED;
    SCOPED(assignment_row) row = {0};
    assignment_rows_find(store, found.items->assignment, &row);
    SCOPED(student_row) owner = student_rows_find(store, row.id, found.items->user);
    SCOPED(student_work) work = student_work_load(store, &row, &owner.student, true);
    json_t *changes = change(call, &work, found.items->attempt, why[0] ? why : NULL);
    return changes ? reply_corrected(call, &work, *found.items, changes) : CALL_FAILED;
}

static enum call_status redate(struct call *call)
{
    return correct(call, set_time);
}

static enum call_status withdraw(struct call *call)
{
    return correct(call, set_withdrawn);
}

const struct method correction_methods[] = {
    {
        .name = "submission.redate",
        .handle = redate,
        .staff_only = "change the date of a submission",
        .parameters = {REQUIRED("id", INTEGER), REQUIRED("at", TEXT), OPTIONAL("why", TEXT),
                       OPTIONAL("preview", FLAG)},
    },
    {
        .name = "submission.withdraw",
        .handle = withdraw,
        .staff_only = "withdraw a submission",
        .parameters = {REQUIRED("id", INTEGER), REQUIRED("why", TEXT), OPTIONAL("undo", FLAG)},
    },
    {0},
};
