#include "assignment/grade.h"

#include "assignment/assignment.h"
#include "assignment/datetime.h"
#include "wire/codec.h"

int64_t grade_deadline(const json_t *assignment, const json_t *student)
{
    if (value_has(student, "extension"))
        return value_integer(student, "extension");
    return value_has(assignment, "due") ? value_integer(assignment, "due") : INT64_MAX;
}

int64_t grade_marked_time(const json_t *assignment)
{
    return value_has(assignment, "due") ? value_integer(assignment, "due") + 1 : 0;
}

/* 0 for work that is on time whatever the deadline. */
static int64_t time_of(const struct grading *grading, const json_t *attempt)
{
    return value_flag(attempt, "marked_late") ? grade_marked_time(grading->assignment)
                                              : value_integer(attempt, "handed_in");
}

static const json_t *brief_of(const json_t *attempt, bool sees_hidden)
{
    return json_object_get(json_object_get(attempt, "summary"), sees_hidden ? "all" : "visible");
}

static bool is_our_failure(const json_t *attempt)
{
    return value_is(brief_of(attempt, true), "verdict", verdict_name(VERDICT_JUDGE_ERROR));
}

static bool is_judged(const json_t *attempt)
{
    return value_has(attempt, "summary") && !is_our_failure(attempt);
}

size_t grade_count_attempts(const json_t *attempts)
{
    size_t i, count = 0;
    const json_t *attempt;
    json_array_foreach (attempts, i, attempt)
        count += !is_our_failure(attempt);
    return count;
}

static int64_t seconds_late(const struct grading *grading, const json_t *attempt)
{
    int64_t deadline = grade_deadline(grading->assignment, grading->student);
    int64_t handed_in = time_of(grading, attempt);
    return handed_in > deadline ? handed_in - deadline : 0;
}

/* In per cent. A period counts as soon as it has begun. */
static double penalty_of(const struct grading *grading, const json_t *attempt)
{
    const json_t *assignment = grading->assignment;
    int64_t late = seconds_late(grading, attempt), periods = late > 0;
    if (value_has(assignment, "late_period")) {
        int64_t period = value_is(assignment, "late_period", "hour") ? 3600 : 24 * 3600;
        periods = (late + period - 1) / period;
    }
    double penalty = (double)periods * value_number(assignment, "late_penalty");
    return penalty < 100 ? penalty : 100;
}

static double score_of(const struct grading *grading, const json_t *attempt)
{
    return value_number(brief_of(attempt, grading->sees_hidden), "score") *
           (100 - penalty_of(grading, attempt)) / 100;
}

json_t *grade_attempt(const struct grading *grading, const json_t *attempt)
{
    const json_t *brief = brief_of(attempt, grading->sees_hidden);
    bool judged = is_judged(attempt);
    double possible = brief ? value_number(brief, "possible")
                            : assignment_possible(json_object_get(grading->assignment, "groups"),
                                                  grading->sees_hidden);
    json_t *grade = json_pack(
        "{so? so sO? sb so sO? sO? sI sI}", "score",
        judged ? value_amount(score_of(grading, attempt)) : NULL, "possible",
        value_amount(possible), "earned", judged ? json_object_get(brief, "score") : NULL, "late",
        seconds_late(grading, attempt) > 0, "penalty", value_amount(penalty_of(grading, attempt)),
        "verdict", json_object_get(brief, "verdict"), "diagnosis",
        json_object_get(brief, "diagnosis"), "passed", value_integer(brief, "passed"), "total",
        value_integer(brief, "total"));
    const char *time = value_has(attempt, "handed_in") ? "handed_in" : "received";
    datetime_set_field(grade, "received", json_object_get(attempt, time));
    return grade;
}

/* An import may be dated before what is already there. */
static bool is_newer(const struct grading *grading, const json_t *attempt, const json_t *counted)
{
    return !time_of(grading, attempt) || time_of(grading, attempt) >= time_of(grading, counted);
}

static bool replaces(const struct grading *grading, const json_t *attempt, const json_t *counted)
{
    if (!is_judged(attempt) || !is_judged(counted))
        return !is_judged(counted);
    double gain = score_of(grading, attempt) - score_of(grading, counted);
    if (value_is(grading->assignment, "count", "best") && gain != 0)
        return gain > 0;
    return is_newer(grading, attempt, counted);
}

json_t *grade_student(const struct grading *grading, const json_t *attempts)
{
    const json_t *student = grading->student, *counted = NULL, *attempt;
    json_t *override = json_object_get(student, "override");
    json_int_t pending = 0;
    size_t i, used = grade_count_attempts(attempts);
    json_array_foreach (attempts, i, attempt) {
        pending += !value_has(attempt, "summary");
        if (replaces(grading, attempt, counted))
            counted = attempt;
    }
    json_t *grade = json_pack("{ss sO?}", "user", value_text(student, "user"), "site_id",
                              json_object_get(student, "site_id"));
    json_object_update_new(grade, grade_attempt(grading, counted));
    json_object_update_new(grade,
                           json_pack("{sO? sI sI sI sO?}", "submission",
                                     json_object_get(counted, "id"), "attempts", (json_int_t)used,
                                     "unjudged", (json_int_t)(json_array_size(attempts) - used),
                                     "pending", pending, "override", override));
    datetime_set_field(grade, "extension", json_object_get(student, "extension"));
    if (json_is_object(override)) {
        json_object_set(grade, "score", json_object_get(override, "score"));
        json_object_set(grade, "possible", json_object_get(grading->assignment, "possible"));
    }
    return grade;
}
