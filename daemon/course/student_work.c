#include "course/student_work.h"

#include "assignment/datetime.h"
#include "base/memory.h"
#include "host/clock.h"
#include "store/action_rows.h"
#include "store/job_rows.h"
#include "store/judgement_rows.h"
#include "wire/value.h"

struct student_work student_work_load(struct store *store, const struct assignment_row *row,
                                      const struct student *student, bool staff_view)
{
    bool sees_hidden =
        staff_view || (!row->withdrawn && clock_now() > grade_deadline(&row->assignment, student));
    return (struct student_work){
        .store = store,
        .row = row,
        .grading = {.assignment = &row->assignment,
                    .student = student,
                    .sees_hidden = sees_hidden,
                    .sees_review = staff_view},
        .attempts = submission_rows_attempts(store, student->id, 0),
        .lab =
            row->assignment.is_lab ? lab_rows_record(store, student->id) : (struct lab_record){0},
    };
}

void student_work_deinit(struct student_work *work)
{
    attempt_rows_deinit(&work->attempts);
    lab_record_deinit(&work->lab);
}

static struct grade grade_by(const struct student_work *work, const struct grading *grading)
{
    if (grading->assignment->is_lab)
        return lab_grade_student(grading, &work->lab);
    return grade_student(grading, work->attempts.items, work->attempts.count);
}

struct grade student_work_grade(const struct student_work *work)
{
    return grade_by(work, &work->grading);
}

/* Takes over `described`, and gives what the viewer may be told of it. */
static json_t *filter(const struct student_work *work, json_t *described)
{
    if (work->grading.sees_review)
        return described;
    json_auto_t *whole = described;
    return reveal_filter(whole, work->row->assignment.reveal);
}

static void review_same_files(const struct student_work *work, struct review *review)
{
    enum { MOST_NAMED = 4 };
    int64_t copied = submission_rows_find_same_files(work->store, work->grading.student->id);
    if (!copied)
        return;
    json_auto_t *others = submission_rows_list_same_files(work->store, copied);
    struct buffer names = {0};
    for (size_t i = 0; i < json_array_size(others) && i < MOST_NAMED; i++)
        buffer_printf(&names, "%s%s", i ? ", " : "", value_text(json_array_get(others, i), "user"));
    review_add(review, REVIEW_SAME_FILES,
               "The files of submission %lld were also handed in by %s%s.", (long long)copied,
               buffer_string(&names), json_array_size(others) > MOST_NAMED ? " and others" : "");
    buffer_deinit(&names);
}

json_t *student_work_describe_grade(const struct student_work *work)
{
    struct grade grade = student_work_grade(work);
    if (work->grading.sees_review)
        review_same_files(work, &grade.review);
    json_t *encoded = grade_encode(&grade);
    if (work->grading.assignment->is_lab)
        json_object_update_new(
            encoded, json_pack("{sI so}", "finished", (json_int_t)grade.finished, "puzzles",
                               lab_grade_encode_puzzles(&work->grading, &work->lab)));
    return filter(work, encoded);
}

struct attempt *student_work_find(const struct student_work *work, int64_t id)
{
    for (size_t i = 0; i < work->attempts.count; i++)
        if (work->attempts.items[i].id == id)
            return &work->attempts.items[i];
    return NULL;
}

json_t *student_work_amend(struct student_work *work, const struct attempt *amended)
{
    struct grade before = student_work_grade(work);
    struct attempt *attempt = student_work_find(work, amended->id);
    if (attempt)
        *attempt = *amended;
    struct grade after = student_work_grade(work);
    return grade_encode_change(&before, &after);
}

json_t *student_work_compare(const struct student_work *work, const struct grading *proposed)
{
    struct grade before = student_work_grade(work);
    struct grade after = grade_by(work, proposed);
    return grade_encode_change(&before, &after);
}

json_t *student_work_list_actions(const struct student_work *work, int64_t submission)
{
    return action_rows_list(
        work->store, (struct action_subject){work->row->id, work->grading.student->id, submission});
}

size_t student_work_count_attempts(const struct student_work *work)
{
    return grade_count_attempts(work->attempts.items, work->attempts.count);
}

static size_t number_attempt(const struct student_work *work, int64_t id)
{
    size_t earlier = 0;
    while (earlier < work->attempts.count && work->attempts.items[earlier].id < id)
        earlier++;
    return grade_count_attempts(work->attempts.items, earlier) + 1;
}

json_t *student_work_describe(const struct student_work *work, const struct submission *submission)
{
    const struct attempt *attempt = &submission->attempt;
    struct attempt_grade grade = grade_attempt(&work->grading, attempt);
    json_t *described =
        json_pack("{sI ss ss ss ss sI sI ss}", "id", (json_int_t)attempt->id, "assignment",
                  submission->assignment, "user", submission->user, "path", submission->path, "by",
                  submission->by, "created", (json_int_t)attempt->received, "attempt",
                  (json_int_t)number_attempt(work, attempt->id), "state",
                  attempt->has_result ? "done" : "queued");
    json_object_update_new(described, grade_encode_attempt(&grade));
    json_object_update_new(described, json_pack("{sb sb}", "imported", submission->imported,
                                                "withdrawn", attempt->withdrawn));
    return filter(work, described);
}

static json_t *describe_judgement(const struct student_work *work,
                                  const struct judgement *judgement)
{
    struct attempt_grade grade = grade_attempt(&work->grading, &judgement->attempt);
    json_auto_t *encoded = grade_encode_attempt(&grade);
    json_t *described =
        json_pack("{ss sO?}", "by", judgement->by, "adjustments", judgement->adjustments);
    datetime_set_field(described, "created", judgement->created);
    json_object_update_new(described, value_pick(encoded, "verdict", "score"));
    return described;
}

static json_t *describe_job(const struct student_work *work, int64_t id)
{
    json_auto_t *result = job_rows_result(work->store, id);
    struct error error;
    json_t *described = result_describe(result, work->grading.sees_hidden, &error);
    if (!described)
        store_fail_damaged(work->store, error.message);
    return filter(work, described);
}

json_t *student_work_describe_result(const struct student_work *work,
                                     const struct submission *submission, uint64_t judgement)
{
    SCOPED(judgement_rows) judgements = judgement_rows_list(work->store, &submission->attempt);
    if (judgement > judgements.count)
        return NULL;
    struct submission judged = *submission;
    if (judgement) {
        judged.job = judgements.items[judgement - 1].job;
        judged.attempt = judgements.items[judgement - 1].attempt;
    }
    json_t *described = student_work_describe(work, &judged), *history = json_array();
    json_object_update_missing_new(described, describe_job(work, judged.job));
    for (size_t i = 0; i < judgements.count; i++)
        json_array_append_new(history, describe_judgement(work, &judgements.items[i]));
    json_object_set_new(described, "history", history);
    json_object_set_new(described, "actions",
                        student_work_list_actions(work, submission->attempt.id));
    return described;
}
