#include "assignment/grade.h"

#include <stdlib.h>

#include "assignment/datetime.h"
#include "base/memory.h"
#include "wire/fields.h"
#include "wire/value.h"

int64_t grade_deadline(const struct assignment *assignment, const struct student *student)
{
    if (student->extension)
        return student->extension;
    return assignment->due ? assignment->due : INT64_MAX;
}

/* Work that a site marked late is taken to be as little late as can be. */
int64_t grade_time_of(const struct assignment *assignment, const struct attempt *attempt)
{
    if (!attempt->marked_late)
        return attempt->handed_in;
    return assignment->due ? assignment->due + 1 : 0;
}

static const struct result_summary *summary_of(const struct grading *grading,
                                               const struct attempt *attempt)
{
    return grading->sees_hidden ? &attempt->all : &attempt->visible;
}

static bool is_judged(const struct attempt *attempt)
{
    return attempt && attempt->has_result && !result_is_our_failure(&attempt->all);
}

size_t grade_count_attempts(const struct attempt *attempts, size_t count)
{
    size_t used = 0;
    for (size_t i = 0; i < count; i++)
        used += !result_is_our_failure(&attempts[i].all);
    return used;
}

static int64_t seconds_late(const struct grading *grading, const struct attempt *attempt)
{
    int64_t deadline = grade_deadline(grading->assignment, grading->student);
    int64_t handed_in = grade_time_of(grading->assignment, attempt);
    return handed_in > deadline ? handed_in - deadline : 0;
}

/* In per cent. A period counts as soon as it has begun. */
static double penalty_of(const struct grading *grading, const struct attempt *attempt)
{
    const struct assignment *assignment = grading->assignment;
    int64_t late = seconds_late(grading, attempt), periods = late > 0;
    if (assignment->late_period != LATE_ONCE) {
        int64_t period = assignment->late_period == LATE_PER_HOUR ? 3600 : 24 * 3600;
        periods = (late + period - 1) / period;
    }
    double penalty = (double)periods * assignment->late_penalty;
    return penalty < 100 ? penalty : 100;
}

static double score_of(const struct grading *grading, const struct attempt *attempt)
{
    return summary_of(grading, attempt)->score * (100 - penalty_of(grading, attempt)) / 100;
}

struct attempt_grade grade_attempt(const struct grading *grading, const struct attempt *attempt)
{
    double possible = value_round(assignment_possible(grading->assignment, grading->sees_hidden));
    struct attempt_grade grade = {.result = {.has_possible = true, .possible = possible}};
    if (!attempt)
        return grade;
    if (attempt->has_result)
        grade.result = *summary_of(grading, attempt);
    grade.judged = grade.result.has_score = is_judged(attempt);
    grade.earned = grade.judged ? grade.result.score : 0;
    grade.result.score = grade.judged ? value_round(score_of(grading, attempt)) : 0;
    grade.late = seconds_late(grading, attempt) > 0;
    grade.penalty = value_round(penalty_of(grading, attempt));
    grade.received = attempt->handed_in ? attempt->handed_in : attempt->received;
    return grade;
}

/* An import may be dated before what is already there. */
static bool is_newer(const struct grading *grading, const struct attempt *attempt,
                     const struct attempt *counted)
{
    int64_t time = grade_time_of(grading->assignment, attempt);
    return !time || time >= grade_time_of(grading->assignment, counted);
}

static bool replaces(const struct grading *grading, const struct attempt *attempt,
                     const struct attempt *counted)
{
    if (!is_judged(attempt) || !is_judged(counted))
        return !is_judged(counted);
    double gain = score_of(grading, attempt) - score_of(grading, counted);
    if (grading->assignment->counting == COUNTING_BEST && gain != 0)
        return gain > 0;
    return is_newer(grading, attempt, counted);
}

struct grade grade_student(const struct grading *grading, const struct attempt *attempts,
                           size_t count)
{
    struct grade grade = {.student = *grading->student,
                          .attempts = grade_count_attempts(attempts, count)};
    const struct attempt *counted = NULL;
    for (size_t i = 0; i < count; i++) {
        grade.pending += !attempts[i].has_result;
        if (replaces(grading, &attempts[i], counted))
            counted = &attempts[i];
    }
    grade.unjudged = count - grade.attempts;
    grade.submission = counted ? counted->id : 0;
    grade.counted = grade_attempt(grading, counted);
    if (grade.student.override.given) {
        grade.counted.result.has_score = true;
        grade.counted.result.score = grade.student.override.score;
        grade.counted.result.possible = value_round(assignment_possible(grading->assignment, true));
    }
    return grade;
}

json_t *grade_encode_attempt(const struct attempt_grade *grade)
{
    json_auto_t *result = result_summary_encode(&grade->result);
    json_t *encoded = value_pick(result, "score", "possible");
    json_object_update_new(encoded,
                           json_pack("{so? sb so}", "earned",
                                     grade->judged ? value_amount(grade->earned) : NULL, "late",
                                     grade->late, "penalty", value_amount(grade->penalty)));
    json_object_update(encoded, result);
    datetime_set_field(encoded, "received", grade->received);
    return encoded;
}

static bool decode_attempt(struct attempt_grade *grade, const json_t *encoded, struct error *error)
{
    struct fields fields = {.object = encoded, .noun = "a grade", .error = error};
    *grade = (struct attempt_grade){
        .judged = fields_has(&fields, "earned"),
        .late = fields_flag(&fields, "late"),
        .penalty = fields_number(&fields, "penalty"),
        .received = fields_integer_or_null(&fields, "received"),
    };
    if (grade->judged)
        grade->earned = fields_number(&fields, "earned");
    return !fields.failed && result_summary_decode(&grade->result, encoded, error);
}

static json_t *encode_override(const struct override *override)
{
    if (!override->given)
        return json_null();
    return json_pack("{so ss ss sI}", "score", value_amount(override->score), "why", override->why,
                     "by", override->by, "created", (json_int_t) override->created);
}

static bool decode_override(struct override *override, const json_t *encoded, struct error *error)
{
    struct fields fields = {.object = encoded, .noun = "an override", .error = error};
    *override = (struct override){
        .given = true,
        .score = fields_number(&fields, "score"),
        .why = fields_text(&fields, "why"),
        .by = fields_text(&fields, "by"),
        .created = fields_integer(&fields, "created"),
    };
    return !fields.failed;
}

bool grade_decode_student(struct student *student, const json_t *encoded, struct error *error)
{
    struct fields fields = {.object = encoded, .noun = "a student", .error = error};
    *student = (struct student){
        .user = fields_text(&fields, "user"),
        .site_id = fields_text_or_null(&fields, "site_id"),
        .extension = fields_integer_or_null(&fields, "extension"),
    };
    const json_t *override = fields_object_or_null(&fields, "override");
    return !fields.failed && (!override || decode_override(&student->override, override, error));
}

json_t *grade_encode(const struct grade *grade)
{
    const struct student *student = &grade->student;
    json_t *encoded = json_pack("{ss ss?}", "user", student->user, "site_id", student->site_id);
    json_object_update_new(encoded, grade_encode_attempt(&grade->counted));
    json_object_update_new(encoded, json_pack("{so sI sI sI so}", "submission",
                                              fields_encode_integer_or_null(grade->submission),
                                              "attempts", (json_int_t)grade->attempts, "unjudged",
                                              (json_int_t)grade->unjudged, "pending",
                                              (json_int_t)grade->pending, "override",
                                              encode_override(&student->override)));
    datetime_set_field(encoded, "extension", student->extension);
    return encoded;
}

bool grade_decode(struct grade *grade, const json_t *encoded, struct error *error)
{
    struct fields fields = {.object = encoded, .noun = "a grade", .error = error};
    *grade = (struct grade){
        .submission = fields_integer_or_null(&fields, "submission"),
        .attempts = (size_t)fields_integer(&fields, "attempts"),
        .unjudged = (size_t)fields_integer(&fields, "unjudged"),
        .pending = (size_t)fields_integer(&fields, "pending"),
    };
    return !fields.failed && grade_decode_student(&grade->student, encoded, error) &&
           decode_attempt(&grade->counted, encoded, error);
}

bool grade_list_decode(struct grade_list *list, const json_t *encoded, struct error *error)
{
    struct fields fields = {.object = encoded, .noun = "a list of grades", .error = error};
    const json_t *grades = fields_array(&fields, "grades");
    *list = (struct grade_list){
        .assignment = fields_text(&fields, "assignment"),
        .title = fields_text_or_null(&fields, "title"),
        .possible = fields_number(&fields, "possible"),
        .count = json_array_size(grades),
        .items = memory_new(json_array_size(grades), sizeof *list->items),
    };
    for (size_t i = 0; i < list->count && !fields.failed; i++)
        fields.failed = !grade_decode(&list->items[i], json_array_get(grades, i), error);
    return !fields.failed;
}

void grade_list_deinit(struct grade_list *list)
{
    free(list->items);
}

static bool decode_scored(struct result_summary *summary, const json_t *encoded,
                          struct error *error)
{
    if (!result_summary_decode(summary, encoded, error))
        return false;
    return (summary->has_possible && (summary->has_score || result_is_our_failure(summary))) ||
           error_set(error, "protocol", "a submission's result has no score");
}

bool grade_decode_summaries(struct attempt *attempt, const json_t *encoded, struct error *error)
{
    attempt->has_result = encoded != NULL;
    attempt->all = attempt->visible = (struct result_summary){0};
    return !encoded ||
           (decode_scored(&attempt->all, json_object_get(encoded, "all"), error) &&
            decode_scored(&attempt->visible, json_object_get(encoded, "visible"), error));
}
