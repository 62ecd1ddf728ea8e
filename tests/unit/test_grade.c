#include <string.h>

#include "assignment/grade.h"
#include "base/memory.h"
#include "unit.h"
#include "wire/value.h"

enum { DUE = 1000000, DAY = 24 * 3600, NO_SCORE = -1, OUR_FAULT = -2, WAITING = -3 };

/* Each group is worth 60 and has three tests, though fewer may have run. */
static const struct {
    enum scoring scoring;
    int solved_share;
    const char *verdicts[3];
    double score;
} groups[] = {
    {SCORING_ALL, 0, {"optimal", "best-known", "optimal"}, 60},
    {SCORING_ALL, 0, {"optimal", "suboptimal", "optimal"}, 0},
    {SCORING_ALL, 25, {"optimal", "suboptimal", "solved"}, 15},
    {SCORING_ALL, 25, {"optimal", "suboptimal", "illegal"}, 0},
    {SCORING_ALL, 100, {NULL}, 0},
    {SCORING_EACH, 0, {"optimal", "unfinished", "optimal"}, 40},
    {SCORING_EACH, 50, {"optimal", "suboptimal", "time-limit"}, 30},
};

START_TEST(a_group_earns_its_points)
{
    enum verdict verdicts[3];
    struct result_group group = {
        .asked = {.points = 60,
                  .test_count = 3,
                  .scoring = groups[_i].scoring,
                  .solved_share = groups[_i].solved_share},
        .verdicts = verdicts,
    };
    for (int i = 0; i < 3 && groups[_i].verdicts[i]; i++)
        verdicts[group.verdict_count++] = verdict_from_name(groups[_i].verdicts[i]);
    ck_assert_double_eq_tol(result_score_group(&group), groups[_i].score, 1e-9);
}
END_TEST

static const struct history {
    enum counting counting;
    enum late_period late_period;
    int extension;
    struct {
        int earned, seconds_late;
    } attempts[2];
    double score;
    int used;
} histories[] = {
    {COUNTING_BEST, LATE_ONCE, 0, {{80, -9}, {50, 0}}, 80, 2},
    {COUNTING_LAST, LATE_ONCE, 0, {{80, -9}, {50, 0}}, 50, 2},
    {COUNTING_LAST, LATE_ONCE, 0, {{80, 0}, {50, -9}}, 80, 2},
    {COUNTING_LAST, LATE_ONCE, 0, {{80, -9}, {OUR_FAULT, 0}}, 80, 1},
    {COUNTING_LAST, LATE_ONCE, 0, {{80, -9}, {WAITING, 0}}, 80, 2},
    {COUNTING_BEST, LATE_ONCE, 0, {{OUR_FAULT, -9}, {OUR_FAULT, 0}}, NO_SCORE, 0},
    {COUNTING_BEST, LATE_ONCE, 0, {{0, 0}, {100, 9 * DAY}}, 70, 2},
    {COUNTING_BEST, LATE_ONCE, 0, {{75, 0}, {100, 1}}, 75, 2},
    {COUNTING_BEST, LATE_PER_DAY, 0, {{0, 0}, {100, DAY}}, 70, 2},
    {COUNTING_BEST, LATE_PER_DAY, 0, {{0, 0}, {100, DAY + 1}}, 40, 2},
    {COUNTING_LAST, LATE_PER_HOUR, 0, {{90, 0}, {100, DAY}}, 0, 2},
    {COUNTING_BEST, LATE_PER_DAY, DUE + DAY + 1, {{0, 0}, {100, DAY + 1}}, 100, 2},
};

static struct attempt make_attempt(int earned, int seconds_late)
{
    struct attempt attempt = {.handed_in = DUE + seconds_late, .has_result = earned != WAITING};
    if (attempt.has_result)
        attempt.all = (struct result_summary){.has_verdict = true,
                                              .verdict = earned == OUR_FAULT ? VERDICT_JUDGE_ERROR
                                                                             : VERDICT_OPTIMAL,
                                              .has_score = earned != OUR_FAULT,
                                              .score = earned,
                                              .has_possible = true,
                                              .possible = 100};
    return attempt;
}

static struct grade grade_history(const struct history *history, struct override override)
{
    struct assignment assignment = {.due = DUE,
                                    .takes_late_work = true,
                                    .late_penalty = 30,
                                    .late_period = history->late_period,
                                    .counting = history->counting};
    struct student student = {
        .user = "student1", .extension = history->extension, .override = override};
    struct attempt attempts[2];
    for (int i = 0; i < 2; i++)
        attempts[i] = make_attempt(history->attempts[i].earned, history->attempts[i].seconds_late);
    return grade_student(&(struct grading){&assignment, &student, true}, attempts, 2);
}

START_TEST(the_right_attempt_counts_after_its_penalty)
{
    struct grade grade = grade_history(&histories[_i], (struct override){0});
    const struct result_summary *result = &grade.counted.result;
    ck_assert_double_eq(result->has_score ? result->score : NO_SCORE, histories[_i].score);
    ck_assert_int_eq((int)grade.attempts, histories[_i].used);
}
END_TEST

START_TEST(a_grade_reads_back_whole_or_not_at_all)
{
    struct override override = {.given = _i % 2, .score = 12.5, .why = "a typo", .by = "staff"};
    struct grade grade = grade_history(&histories[_i], override), decoded;
    struct error error;
    json_auto_t *encoded = grade_encode(&grade);
    require(grade_decode(&decoded, encoded, &error), "%s", error.message);
    json_auto_t *again = grade_encode(&decoded);
    ck_assert(json_equal(encoded, again));
    const char *key;
    json_t *value;
    json_object_foreach (encoded, key, value) {
        json_object_del(again, key);
        bool is_optional = strstr(key, "_text") || strcmp(key, "has_fix") == 0; /* not in 1.0.0 */
        require(is_optional || !grade_decode(&decoded, again, &error), "%s", key);
        json_object_set(again, key, value);
    }
}
END_TEST

static const char whole_result[] =
    "{\"groups\": [{\"verdict\": \"optimal\", \"passed\": 1, \"total\": 1, \"fixed_size\": null,"
    " \"tests\": [{\"verdict\": \"optimal\"}], \"name\": \"a\", \"possible\": 60, \"hidden\": true,"
    " \"personal\": false, \"scoring\": \"all\", \"solved_share\": 0, \"settings\": {},"
    " \"seconds\": 9}]}";

START_TEST(a_result_that_lacks_a_field_gives_no_score)
{
    json_auto_t *result = json_loads(whole_result, 0, NULL);
    json_t *group = json_array_get(json_object_get(result, "groups"), 0), *value;
    struct error error;
    json_auto_t *sound = json_copy(group), *whole = result_summarize(result, &error);
    struct attempt attempt;
    require(whole && grade_decode_summaries(&attempt, whole, &error), "%s", error.message);
    ck_assert_double_eq(attempt.all.score, 60);
    ck_assert(!attempt.visible.has_verdict && attempt.visible.possible == 0);
    const char *key;
    json_object_foreach (sound, key, value) {
        json_object_del(group, key);
        json_auto_t *summaries = result_summarize(result, &error);
        require(!summaries || !grade_decode_summaries(&attempt, summaries, &error), "%s", key);
        json_object_set(group, key, value);
    }
}
END_TEST

void unit_add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_grade_reads_back_whole_or_not_at_all, 0, LENGTH_OF(histories));
    tcase_add_test(tests, a_result_that_lacks_a_field_gives_no_score);
    tcase_add_loop_test(tests, a_group_earns_its_points, 0, LENGTH_OF(groups));
    tcase_add_loop_test(tests, the_right_attempt_counts_after_its_penalty, 0, LENGTH_OF(histories));
}
