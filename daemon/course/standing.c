#include "course/standing.h"

#include <time.h>

#include "assignment/moment.h"
#include "assignment/outcome.h"
#include "store/assignment_rows.h"
#include "store/job_rows.h"
#include "store/judgement_rows.h"
#include "store/student_rows.h"
#include "store/submission_rows.h"
#include "wire/value.h"

void standing_init(struct standing *standing, struct store *store, json_t *assignment,
                   json_t *student, bool staff_view)
{
    const json_t *definition = json_object_get(assignment, "definition");
    *standing = (struct standing){
        .store = store,
        .assignment = json_incref(assignment),
        .student = student,
        .attempts = submission_rows_attempts(store, value_integer(student, "id"), 0),
        .grading = {.assignment = definition,
                    .student = student,
                    .sees_hidden = staff_view || time(NULL) > grade_deadline(definition, student)},
    };
}

void standing_init_for(struct standing *standing, struct store *store, const json_t *submission,
                       bool staff_view)
{
    json_auto_t *assignment = assignment_rows_find(store, value_text(submission, "assignment"));
    standing_init(standing, store, assignment,
                  standing_find_student(store, assignment, value_text(submission, "user")),
                  staff_view);
}

void standing_deinit(struct standing *standing)
{
    json_decref(standing->assignment);
    json_decref(standing->student);
    json_decref(standing->attempts);
}

json_t *standing_find_student(struct store *store, const json_t *assignment, const char *user)
{
    json_t *student = student_rows_find(store, value_integer(assignment, "id"), user);
    return student ? student : json_pack("{ss}", "user", user);
}

static json_int_t number_attempt(const struct standing *standing, json_int_t id)
{
    json_auto_t *earlier = json_array();
    size_t i;
    json_t *attempt;
    json_array_foreach (standing->attempts, i, attempt)
        if (value_integer(attempt, "id") < id)
            json_array_append(earlier, attempt);
    return (json_int_t)grade_count_attempts(earlier) + 1;
}

json_t *standing_describe(const struct standing *standing, const json_t *submission)
{
    json_t *described = value_pick(submission, "id", "assignment", "user", "path", "by");
    json_object_update_new(
        described, json_pack("{sI sI ss}", "created", value_integer(submission, "received"),
                             "attempt", number_attempt(standing, value_integer(submission, "id")),
                             "state", value_has(submission, "summary") ? "done" : "queued"));
    json_object_update_new(described, grade_attempt(&standing->grading, submission));
    return described;
}

static json_t *as_judged_by(const json_t *submission, const json_t *judgement)
{
    json_t *judged = json_copy((json_t *)submission);
    json_object_update_new(judged, value_pick(judgement, "job", "summary"));
    return judged;
}

static json_t *describe_history(const struct standing *standing, const json_t *submission,
                                const json_t *judgements)
{
    json_t *history = json_array();
    size_t i;
    const json_t *judgement;
    json_array_foreach (judgements, i, judgement) {
        json_auto_t *judged = as_judged_by(submission, judgement);
        json_auto_t *grade = grade_attempt(&standing->grading, judged);
        json_t *entry = value_pick(judgement, "by", "adjustments");
        moment_set_field(entry, "created", json_object_get(judgement, "created"));
        json_object_update_new(entry, value_pick(grade, "verdict", "score"));
        json_array_append_new(history, entry);
    }
    return history;
}

json_t *standing_describe_result(const struct standing *standing, const json_t *submission,
                                 uint64_t judgement)
{
    json_auto_t *judgements = judgement_rows_list(standing->store, value_integer(submission, "id"));
    if (judgement > json_array_size(judgements))
        return NULL;
    json_auto_t *judged = as_judged_by(
        submission, judgement ? json_array_get(judgements, judgement - 1) : submission);
    json_auto_t *job = job_rows_find(standing->store, value_integer(judged, "job"));
    json_t *described = standing_describe(standing, judged);
    json_auto_t *outcome =
        outcome_of(json_object_get(job, "result"), standing->grading.sees_hidden);
    json_object_update_missing(described, outcome);
    json_object_set_new(described, "history", describe_history(standing, submission, judgements));
    return described;
}
