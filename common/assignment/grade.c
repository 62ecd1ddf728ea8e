#include "assignment/grade.h"

#include <stdlib.h>

#include "assignment/datetime.h"
#include "base/memory.h"
#include "wire/codec.h"
#include "wire/fields.h"
#include "wire/value.h"

static int64_t later_of(int64_t one, int64_t other)
{
    return one > other ? one : other;
}

int64_t grade_deadline(const struct assignment *assignment, const struct student *student)
{
    return assignment->due ? later_of(assignment->due, student->extension) : INT64_MAX;
}

int64_t grade_closing_time(const struct assignment *assignment, const struct student *student)
{
    if (assignment->takes_late_work && !assignment->late_until)
        return INT64_MAX;
    return later_of(grade_deadline(assignment, student), assignment->late_until);
}

/* Work that a site marked late counts as one second late. */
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

static bool is_judged(const struct grading *grading, const struct attempt *attempt)
{
    return attempt && attempt->has_result && !result_is_our_failure(&attempt->all) &&
           summary_of(grading, attempt)->has_score;
}

/* A program that we cannot run may be right: this machine may just lack its compiler. */
static bool costs_an_attempt(const struct attempt *attempt)
{
    return !attempt->withdrawn && !result_is_our_failure(&attempt->all) &&
           !(attempt->all.has_verdict && attempt->all.verdict == VERDICT_UNSUPPORTED);
}

size_t grade_count_attempts(const struct attempt *attempts, size_t count)
{
    size_t used = 0;
    for (size_t i = 0; i < count; i++)
        used += costs_an_attempt(&attempts[i]);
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
    grade.judged = grade.result.has_score = is_judged(grading, attempt);
    grade.earned = grade.judged ? grade.result.score : 0;
    grade.result.score = grade.judged ? value_round(score_of(grading, attempt)) : 0;
    grade.late = seconds_late(grading, attempt) > 0;
    grade.penalty = value_round(penalty_of(grading, attempt));
    grade.received = attempt->handed_in ? attempt->handed_in : attempt->received;
    return grade;
}

/* An attempt, and its place in the order of handing in. Of equal places, the later one is newer. */
struct ranked {
    const struct attempt *attempt;
    int64_t place;
};

/* The places so far. */
struct ranking {
    int64_t latest;
    int64_t latest_stamped; /* by our own clock */
};

/*
 * Staff may date work before what is already there. Work without a date is the newest when it
 * comes, and what our clock stamped keeps its order even if the clock stepped back.
 */
static struct ranked rank(struct ranking *ranking, const struct grading *grading,
                          const struct attempt *attempt)
{
    int64_t place = grade_time_of(grading->assignment, attempt);
    if (!place)
        place = ranking->latest;
    else if (attempt->handed_in == attempt->received)
        place = ranking->latest_stamped = later_of(place, ranking->latest_stamped);
    ranking->latest = later_of(place, ranking->latest);
    return (struct ranked){attempt, place};
}

static bool replaces(const struct grading *grading, struct ranked next, struct ranked counted)
{
    if (!is_judged(grading, next.attempt) || !is_judged(grading, counted.attempt))
        return !is_judged(grading, counted.attempt);
    double gain = score_of(grading, next.attempt) - score_of(grading, counted.attempt);
    if (grading->assignment->counting == COUNTING_BEST && gain != 0)
        return gain > 0;
    return next.place >= counted.place;
}

/* Whether work that we could not judge might have counted in place of the work that does. */
static bool might_count(const struct grading *grading, struct ranked missed, struct ranked counted)
{
    if (!is_judged(grading, counted.attempt))
        return true;
    if (grading->assignment->counting == COUNTING_BEST)
        return score_of(grading, counted.attempt) < summary_of(grading, missed.attempt)->possible;
    return missed.place > counted.place ||
           (missed.place == counted.place && missed.attempt > counted.attempt);
}

static void review_missed(struct review *review, const struct grading *grading,
                          const struct attempt *missed)
{
    struct review own = {0};
    result_summary_review(summary_of(grading, missed), &own);
    review_add(&own, REVIEW_NOT_JUDGED, "The judge failed on it.");
    review_add(review, REVIEW_NOT_JUDGED, "Submission %lld has no score. %s", (long long)missed->id,
               own.messages[REVIEW_NOT_JUDGED]);
}

static void review_counted(struct review *review, const struct grading *grading,
                           const struct attempt *counted)
{
    const struct assignment *assignment = grading->assignment;
    if (counted->marked_late)
        review_add(review, REVIEW_LATE_ON_SITE,
                   "The site marked submission %lld late, but did not say how late. Give its time "
                   "with 'hanoi redate'.",
                   (long long)counted->id);
    if (grade_time_of(assignment, counted) > grade_closing_time(assignment, grading->student))
        review_add(review, REVIEW_PAST_DEADLINE,
                   "Submission %lld counts, but it is later than %s allows.",
                   (long long)counted->id, assignment->name);
    result_summary_review(summary_of(grading, counted), review);
}

/* An extension means that staff have already looked at the lateness. */
static void review_site_lateness(struct grade *grade)
{
    const char *lateness = grade->student.site_lateness;
    if (lateness && !grade->counted.late && !grade->student.extension)
        review_add(&grade->review, REVIEW_LATE_ON_SITE,
                   "The site says '%s', but the work counts as on time here.", lateness);
}

void grade_apply_override(struct grade *grade, const struct assignment *assignment)
{
    if (!grade->student.override.given)
        return;
    grade->counted.result.has_score = true;
    grade->counted.result.score = grade->student.override.score;
    grade->counted.result.possible = value_round(assignment_possible(assignment, true));
}

struct grade grade_student(const struct grading *grading, const struct attempt *attempts,
                           size_t count)
{
    struct grade grade = {.student = *grading->student,
                          .attempts = grade_count_attempts(attempts, count)};
    struct ranking ranking = {0};
    struct ranked counted = {0}, missed = {0};
    for (const struct attempt *attempt = attempts; attempt < attempts + count; attempt++) {
        if (attempt->withdrawn)
            continue;
        struct ranked next = rank(&ranking, grading, attempt);
        grade.pending += !attempt->has_result;
        grade.unjudged += result_is_our_failure(&attempt->all);
        if (attempt->has_result && !is_judged(grading, attempt) && next.place >= missed.place)
            missed = next;
        if (replaces(grading, next, counted))
            counted = next;
    }
    grade.submission = counted.attempt ? counted.attempt->id : 0;
    grade.counted = grade_attempt(grading, counted.attempt);
    /* An override means that a person has looked. */
    bool settled = grade.student.override.given;
    if (!settled && missed.attempt && might_count(grading, missed, counted))
        review_missed(&grade.review, grading, missed.attempt);
    if (!settled && counted.attempt && grading->sees_review) {
        review_counted(&grade.review, grading, counted.attempt);
        review_site_lateness(&grade);
    }
    grade_apply_override(&grade, grading->assignment);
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
        .comment = fields_text_or_null(&fields, "comment"),
        .site_lateness = fields_text_or_null(&fields, "site_lateness"),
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
                                              value_nullable_integer(grade->submission), "attempts",
                                              (json_int_t)grade->attempts, "unjudged",
                                              (json_int_t)grade->unjudged, "pending",
                                              (json_int_t)grade->pending, "override",
                                              encode_override(&student->override)));
    json_object_set_new(encoded, "site_lateness", value_nullable_text(student->site_lateness));
    datetime_set_field(encoded, "extension", student->extension);
    json_object_update_new(encoded, json_pack("{ss? so}", "comment", student->comment, "review",
                                              codec_encode_review(&grade->review)));
    return encoded;
}

static json_t *encode_score(const struct grade *grade)
{
    json_auto_t *encoded = grade_encode(grade);
    return value_pick(encoded, "score", "possible", "late", "penalty", "submission");
}

json_t *grade_encode_change(const struct grade *before, const struct grade *after)
{
    const struct result_summary *old = &before->counted.result, *new = &after->counted.result;
    if (old->has_score == new->has_score && old->score == new->score)
        return json_array();
    return json_pack("[{ss so so}]", "user", after->student.user, "before", encode_score(before),
                     "after", encode_score(after));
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
    if (value_has(encoded, "puzzles")) {
        grade->finished = (size_t)fields_integer(&fields, "finished");
        grade->puzzles = fields_array(&fields, "puzzles");
    }
    codec_decode_review(fields_array(&fields, "review"), &grade->review);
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
    return (summary->has_possible && (summary->has_score || result_is_unjudged(summary))) ||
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
