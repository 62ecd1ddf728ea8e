#include "assignment/lab_grade.h"

#include <stdlib.h>
#include <strings.h>

#include "assignment/datetime.h"
#include "assignment/lab.h"
#include "wire/value.h"

void lab_record_deinit(struct lab_record *record)
{
    free(record->starts);
    free(record->finishes);
}

const struct lab_start *lab_record_find_start(const struct lab_record *record, int64_t fingerprint)
{
    for (size_t i = 0; i < record->start_count; i++)
        if (record->starts[i].puzzle.fingerprint == fingerprint)
            return &record->starts[i];
    return NULL;
}

/* A finish earns nothing if the lab no longer has its puzzle. */
static struct attempt_grade grade_finish(const struct grading *grading, const struct finish *finish)
{
    const struct assignment_group *group =
        lab_find_group(grading->assignment, finish->puzzle.fingerprint);
    struct attempt attempt = {.handed_in = finish->received, .has_result = true};
    attempt.all = attempt.visible = (struct result_summary){
        .has_verdict = true,
        .verdict = finish->verdict,
        .has_score = true,
        .score = group ? value_round(group->points * result_credit(group, finish->verdict)) : 0};
    return grade_attempt(grading, &attempt);
}

/* A later finish has fewer moves, so it wins a tie, unless that would only make the work late. */
static bool replaces(const struct attempt_grade *later, const struct attempt_grade *earlier)
{
    if (later->result.score != earlier->result.score)
        return later->result.score > earlier->result.score;
    return !later->late || earlier->late;
}

const struct finish *lab_grade_find_counted(const struct grading *grading,
                                            const struct lab_record *record, int64_t fingerprint)
{
    const struct finish *counted = NULL;
    struct attempt_grade best = {0};
    for (size_t i = 0; i < record->finish_count; i++) {
        if (record->finishes[i].puzzle.fingerprint != fingerprint)
            continue;
        struct attempt_grade next = grade_finish(grading, &record->finishes[i]);
        if (!counted || replaces(&next, &best)) {
            counted = &record->finishes[i];
            best = next;
        }
    }
    return counted;
}

static void add_finish(struct grade *grade, const struct attempt_grade *finish)
{
    struct attempt_grade *sum = &grade->counted;
    grade->finished++;
    sum->earned += finish->earned;
    sum->result.score += finish->result.score;
    sum->result.passed += verdict_passes(finish->result.verdict);
    sum->late |= finish->late;
    if (finish->received > sum->received)
        sum->received = finish->received;
    /* The verdicts of finishes are listed from the best to the worst. */
    if (finish->result.verdict > sum->result.verdict)
        sum->result.verdict = finish->result.verdict;
}

static void review_counted(struct review *review, const struct grading *grading,
                           const struct assignment_group *group, const struct finish *finish)
{
    if (finish->received > grade_closing_time(grading->assignment, grading->student))
        review_add(review, REVIEW_PAST_DEADLINE,
                   "The finish of '%s' counts, but it is later than %s allows.", group->name,
                   grading->assignment->name);
    if (finish->hints > 0 && !group->hints)
        review_add(review, REVIEW_PUZZLE_CHANGED,
                   "The finish of '%s' counts, but it took hints, which are no longer allowed.",
                   group->name);
}

static const struct assignment_group *find_by_name(const struct assignment *assignment,
                                                   const struct lab_puzzle *puzzle)
{
    for (size_t i = 0; i < assignment->group_count; i++)
        if (strcasecmp(assignment->groups[i].name, puzzle->name) == 0)
            return &assignment->groups[i];
    return NULL;
}

/* Flags finishes of puzzles that have changed, unless the student has finished them again. */
static void review_outdated(struct review *review, const struct grading *grading,
                            const struct lab_record *record)
{
    int64_t seen = 0;
    for (size_t i = 0; i < record->finish_count; i++) {
        const struct lab_puzzle *puzzle = &record->finishes[i].puzzle;
        if (puzzle->fingerprint == seen || lab_find_group(grading->assignment, puzzle->fingerprint))
            continue;
        seen = puzzle->fingerprint;
        const struct assignment_group *group = find_by_name(grading->assignment, puzzle);
        if (!group || !lab_grade_find_counted(grading, record, group->fingerprint))
            review_add(review, REVIEW_PUZZLE_CHANGED,
                       "The puzzle '%s' was finished, and then %s. That finish earns nothing.",
                       puzzle->name, group ? "changed" : "renamed or taken out of the lab");
    }
}

/* The penalty of the whole is the share of the points that was lost. */
static void conclude(struct grade *grade, size_t puzzles)
{
    struct attempt_grade *sum = &grade->counted;
    sum->judged = sum->result.has_score = sum->result.has_verdict = true;
    sum->earned = value_round(sum->earned);
    sum->result.score = value_round(sum->result.score);
    if (sum->earned > sum->result.score)
        sum->penalty = value_round(100 - 100 * sum->result.score / sum->earned);
    if (grade->finished < puzzles)
        sum->result.verdict = VERDICT_UNFINISHED;
}

struct grade lab_grade_student(const struct grading *grading, const struct lab_record *record)
{
    const struct assignment *lab = grading->assignment;
    struct grade grade = {.student = *grading->student,
                          .counted = grade_attempt(grading, NULL),
                          .attempts = record->finish_count};
    bool settled = grade.student.override.given;
    grade.counted.result.total = (int)lab->group_count;
    for (size_t i = 0; i < lab->group_count; i++) {
        const struct finish *finish =
            lab_grade_find_counted(grading, record, lab->groups[i].fingerprint);
        if (!finish)
            continue;
        struct attempt_grade worth = grade_finish(grading, finish);
        add_finish(&grade, &worth);
        if (!settled && grading->sees_review)
            review_counted(&grade.review, grading, &lab->groups[i], finish);
    }
    if (record->start_count > 0)
        conclude(&grade, lab->group_count);
    if (!settled && grade.finished < lab->group_count)
        review_outdated(&grade.review, grading, record);
    grade_apply_override(&grade, lab);
    return grade;
}

json_t *lab_grade_encode_finish(const struct grading *grading, const struct finish *finish)
{
    struct attempt_grade grade = grade_finish(grading, finish);
    json_t *encoded = json_pack(
        "{sI ss ss sI so? sI sI sI}", "id", (json_int_t)finish->id, "name", finish->puzzle.name,
        "verdict", verdict_name(finish->verdict), "moves", (json_int_t)finish->moves, "optimum",
        finish->optimum ? json_sprintf("%lld", (long long)finish->optimum) : NULL, "hints",
        (json_int_t)finish->hints, "undos", (json_int_t)finish->undos, "seconds",
        (json_int_t)finish->seconds);
    datetime_set_field(encoded, "received", finish->received);
    json_object_update_new(encoded, json_pack("{sb so so so}", "late", grade.late, "penalty",
                                              value_amount(grade.penalty), "earned",
                                              value_amount(grade.earned), "score",
                                              value_amount(grade.result.score)));
    return encoded;
}

static bool has_finish_named(const struct lab_record *record, const char *name)
{
    for (size_t i = 0; i < record->finish_count; i++)
        if (strcasecmp(record->finishes[i].puzzle.name, name) == 0)
            return true;
    return false;
}

static json_t *encode_puzzle(const struct grading *grading, const struct lab_record *record,
                             size_t index)
{
    const struct assignment_group *group = &grading->assignment->groups[index];
    const struct lab_start *found = lab_record_find_start(record, group->fingerprint);
    const struct finish *finish = lab_grade_find_counted(grading, record, group->fingerprint);
    struct lab_start start = found ? *found : (struct lab_start){0};
    struct attempt_grade grade = finish ? grade_finish(grading, finish) : (struct attempt_grade){0};
    return json_pack("{ss sI so so so so sI sI sb so?}", "name", group->name, "place",
                     (json_int_t)index + 1, "possible", value_amount(group->points), "score",
                     value_amount(grade.result.score), "earned", value_amount(grade.earned),
                     "started", value_nullable_integer(start.started), "hints",
                     (json_int_t)start.hints, "undos", (json_int_t)start.undos, "outdated",
                     !finish && has_finish_named(record, group->name), "finish",
                     finish ? lab_grade_encode_finish(grading, finish) : NULL);
}

json_t *lab_grade_encode_puzzles(const struct grading *grading, const struct lab_record *record)
{
    json_t *puzzles = json_array();
    for (size_t i = 0; i < grading->assignment->group_count; i++)
        json_array_append_new(puzzles, encode_puzzle(grading, record, i));
    return puzzles;
}
