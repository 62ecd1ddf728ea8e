#include "assignment/grade.h"
#include "assignment/score.h"
#include "base/memory.h"
#include "unit.h"
#include "wire/value.h"

enum { DUE = 1000000, DAY = 24 * 3600, NO_SCORE = -1, OUR_FAULT = -2, WAITING = -3 };

/* Each group is worth 60 and has three tests, though fewer may have run. */
static const struct {
    const char *scoring;
    int solved_share;
    const char *verdicts[3];
    double score;
} groups[] = {
    {"all", 0, {"optimal", "best-known", "optimal"}, 60},
    {"all", 0, {"optimal", "suboptimal", "optimal"}, 0},
    {"all", 25, {"optimal", "suboptimal", "solved"}, 15},
    {"all", 25, {"optimal", "suboptimal", "illegal"}, 0},
    {"all", 100, {NULL}, 0},
    {"each", 0, {"optimal", "unfinished", "optimal"}, 40},
    {"each", 50, {"optimal", "suboptimal", "time-limit"}, 30},
};

START_TEST(a_group_earns_its_points)
{
    json_t *tests = json_array();
    for (int i = 0; i < 3 && groups[_i].verdicts[i]; i++)
        json_array_append_new(tests, json_pack("{ss}", "verdict", groups[_i].verdicts[i]));
    json_auto_t *group =
        json_pack("{si si ss si so}", "possible", 60, "total", 3, "scoring", groups[_i].scoring,
                  "solved_share", groups[_i].solved_share, "tests", tests);
    ck_assert_double_eq_tol(score_of_group(group), groups[_i].score, 1e-9);
}
END_TEST

static const struct history {
    const char *count, *late_period;
    int extension;
    struct {
        int earned, seconds_late;
    } attempts[2];
    double score;
    int used;
} histories[] = {
    {"best", NULL, 0, {{80, -9}, {50, 0}}, 80, 2},
    {"last", NULL, 0, {{80, -9}, {50, 0}}, 50, 2},
    {"last", NULL, 0, {{80, 0}, {50, -9}}, 80, 2},
    {"last", NULL, 0, {{80, -9}, {OUR_FAULT, 0}}, 80, 1},
    {"last", NULL, 0, {{80, -9}, {WAITING, 0}}, 80, 2},
    {"best", NULL, 0, {{OUR_FAULT, -9}, {OUR_FAULT, 0}}, NO_SCORE, 0},
    {"best", NULL, 0, {{0, 0}, {100, 9 * DAY}}, 70, 2},
    {"best", NULL, 0, {{75, 0}, {100, 1}}, 75, 2},
    {"best", "day", 0, {{0, 0}, {100, DAY}}, 70, 2},
    {"best", "day", 0, {{0, 0}, {100, DAY + 1}}, 40, 2},
    {"last", "hour", 0, {{90, 0}, {100, DAY}}, 0, 2},
    {"best", "day", DUE + DAY + 1, {{0, 0}, {100, DAY + 1}}, 100, 2},
};

static json_t *make_attempt(int earned, int seconds_late)
{
    json_t *summary = earned == WAITING ? NULL
                                        : json_pack("{s{ss si si}}", "all", "verdict",
                                                    earned == OUR_FAULT ? "judge-error" : "optimal",
                                                    "score", earned, "possible", 100);
    return json_pack("{si so?}", "handed_in", DUE + seconds_late, "summary", summary);
}

START_TEST(the_right_attempt_counts_after_its_penalty)
{
    const struct history *history = &histories[_i];
    json_auto_t *assignment =
        json_pack("{si si ss? ss}", "due", DUE, "late_penalty", 30, "late_period",
                  history->late_period, "count", history->count);
    json_auto_t *student = json_pack("{ss so?}", "user", "student1", "extension",
                                     history->extension ? json_integer(history->extension) : NULL);
    json_auto_t *attempts = json_array();
    for (int i = 0; i < 2; i++)
        json_array_append_new(
            attempts, make_attempt(history->attempts[i].earned, history->attempts[i].seconds_late));
    json_auto_t *grade = grade_student(&(struct grading){assignment, student, true}, attempts);
    ck_assert_double_eq(value_has(grade, "score") ? value_number(grade, "score") : NO_SCORE,
                        history->score);
    ck_assert_int_eq(value_integer(grade, "attempts"), history->used);
}
END_TEST

void unit_add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_group_earns_its_points, 0, LENGTH_OF(groups));
    tcase_add_loop_test(tests, the_right_attempt_counts_after_its_penalty, 0, LENGTH_OF(histories));
}
