#include "course/student_work.h"

#include "assignment/datetime.h"
#include "assignment/result.h"
#include "host/clock.h"
#include "store/assignment_rows.h"
#include "store/job_rows.h"
#include "store/judgement_rows.h"
#include "store/student_rows.h"
#include "store/submission_rows.h"
#include "wire/value.h"

void student_work_init(struct student_work *work, struct store *store, json_t *assignment,
                       json_t *student, bool staff_view)
{
    const json_t *definition = json_object_get(assignment, "definition");
    *work = (struct student_work){
        .store = store,
        .assignment = json_incref(assignment),
        .student = student,
        .attempts = submission_rows_attempts(store, value_integer(student, "id"), 0),
        .grading = {.assignment = definition,
                    .student = student,
                    .sees_hidden = staff_view || clock_now() > grade_deadline(definition, student)},
    };
}

void student_work_init_for(struct student_work *work, struct store *store, const json_t *submission,
                           bool staff_view)
{
    json_auto_t *assignment = assignment_rows_find(store, value_text(submission, "assignment"));
    student_work_init(work, store, assignment,
                      student_work_find_student(store, assignment, value_text(submission, "user")),
                      staff_view);
}

void student_work_deinit(struct student_work *work)
{
    json_decref(work->assignment);
    json_decref(work->student);
    json_decref(work->attempts);
}

json_t *student_work_find_student(struct store *store, const json_t *assignment, const char *user)
{
    json_t *student = student_rows_find(store, value_integer(assignment, "id"), user);
    return student ? student : json_pack("{ss}", "user", user);
}

static json_int_t number_attempt(const struct student_work *work, json_int_t id)
{
    json_auto_t *earlier = json_array();
    size_t i;
    json_t *attempt;
    json_array_foreach (work->attempts, i, attempt)
        if (value_integer(attempt, "id") < id)
            json_array_append(earlier, attempt);
    return (json_int_t)grade_count_attempts(earlier) + 1;
}

json_t *student_work_describe(const struct student_work *work, const json_t *submission)
{
    json_t *described = value_pick(submission, "id", "assignment", "user", "path", "by");
    json_object_update_new(
        described, json_pack("{sI sI ss}", "created", value_integer(submission, "received"),
                             "attempt", number_attempt(work, value_integer(submission, "id")),
                             "state", value_has(submission, "summary") ? "done" : "queued"));
    json_object_update_new(described, grade_attempt(&work->grading, submission));
    return described;
}

static json_t *as_judged_by(const json_t *submission, const json_t *judgement)
{
    json_t *judged = json_copy((json_t *)submission);
    json_object_update_new(judged, value_pick(judgement, "job", "summary"));
    return judged;
}

static json_t *describe_history(const struct student_work *work, const json_t *submission,
                                const json_t *judgements)
{
    json_t *history = json_array();
    size_t i;
    const json_t *judgement;
    json_array_foreach (judgements, i, judgement) {
        json_auto_t *judged = as_judged_by(submission, judgement);
        json_auto_t *grade = grade_attempt(&work->grading, judged);
        json_t *entry = value_pick(judgement, "by", "adjustments");
        datetime_set_field(entry, "created", json_object_get(judgement, "created"));
        json_object_update_new(entry, value_pick(grade, "verdict", "score"));
        json_array_append_new(history, entry);
    }
    return history;
}

json_t *student_work_describe_result(const struct student_work *work, const json_t *submission,
                                     uint64_t judgement)
{
    json_auto_t *judgements = judgement_rows_list(work->store, value_integer(submission, "id"));
    if (judgement > json_array_size(judgements))
        return NULL;
    json_auto_t *judged = as_judged_by(
        submission, judgement ? json_array_get(judgements, judgement - 1) : submission);
    json_auto_t *result = job_rows_result(work->store, value_integer(judged, "job"));
    json_t *described = student_work_describe(work, judged);
    json_auto_t *outcome = result_describe(result, work->grading.sees_hidden);
    json_object_update_missing(described, outcome);
    json_object_set_new(described, "history", describe_history(work, submission, judgements));
    return described;
}
