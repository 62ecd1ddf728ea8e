/*
 * Seeded random histories of a course, played on the real methods and on grade_model.c. After each
 * step the two agree on every grade, and staff were shown exactly the scores that changed.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/memory.h"
#include "fake_daemon.h"
#include "grade_model.h"
#include "unit.h"
#include "wire/value.h"

enum { HISTORIES = 40, STEPS = 100, KINDS_OF_FILES = 12, TIME_SIZE = 32 };

static const struct user users[MODEL_STUDENTS] = {
    {70001, "70001", false}, {70002, "70002", false}, {70003, "70003", false}};

struct history {
    unsigned short random[3];
    int step;
    struct model model;
    struct fake_daemon *daemon;
    struct peer *staff, *students[MODEL_STUDENTS];
    struct error error;
};

#define check(history, condition, format, ...) \
    require(condition, "step %d: " format, (history)->step, __VA_ARGS__)

static int pick(struct history *history, int count)
{
    return (int)(nrand48(history->random) >> 8) % count;
}

/* Half days, so that times often meet. */
static int64_t pick_time(struct history *history)
{
    return FAKE_DAEMON_FIRST_TIME + (int64_t)pick(history, 12) * MODEL_DAY / 2;
}

/* Never one that the clock shows. */
static int64_t pick_date(struct history *history)
{
    return pick_time(history) + (pick(history, 2) ? 2 : -1);
}

static const char *write_time(int64_t seconds, char text[TIME_SIZE])
{
    struct tm wall;
    strftime(text, TIME_SIZE, "%Y-%m-%d %H:%M:%S UTC", gmtime_r(&(time_t){seconds}, &wall));
    return text;
}

static json_t *call(struct history *history, struct peer *peer, const char *method, json_t *params)
{
    json_t *reply = fake_daemon_call(history->daemon, peer, method, params, &history->error);
    check(history, reply, "%s: %s", method, history->error.message);
    return reply;
}

/* Calls a method as staff, and gives the changes of score that its reply shows. */
static json_t *call_for_changes(struct history *history, const char *method, json_t *params)
{
    json_auto_t *reply = call(history, history->staff, method, params);
    return json_incref(json_object_get(reply, "changes"));
}

static json_t *params_for(int student)
{
    return json_pack("{ss ss}", "assignment", "hw", "user", users[student].name);
}

static json_t *encode_group(const char *verdict)
{
    return json_pack("{ss ss si si sn s[] s[{ss ss?}]}", "verdict", verdict, "message", "",
                     "passed", strcmp(verdict, "optimal") == 0, "total", 1, "fixed_size",
                     "accepted_by", "tests", "verdict", verdict, "reason",
                     strcmp(verdict, "unreadable") == 0 ? "ambiguous" : NULL);
}

/* Plays the runner for the next job. */
static enum model_outcome judge(struct history *history)
{
    static const char *const verdicts[MODEL_OUTCOME_COUNT][2] = {
        [MODEL_RIGHT] = {"optimal", "optimal"},
        [MODEL_SEEN_ONLY] = {"optimal", "illegal"},
        [MODEL_WRONG] = {"illegal", "illegal"},
        [MODEL_AMBIGUOUS] = {"optimal", "unreadable"},
        [MODEL_UNSUPPORTED] = {"unsupported", "unsupported"},
        [MODEL_JUDGE_ERROR] = {"judge-error", "judge-error"},
    };
    int outcome = pick(history, pick(history, 2) ? MODEL_AMBIGUOUS : MODEL_OUTCOME_COUNT);
    fake_daemon_end_job(history->daemon,
                        json_pack("{s[oo]}", "groups", encode_group(verdicts[outcome][0]),
                                  encode_group(verdicts[outcome][1])));
    return (enum model_outcome)outcome;
}

/* Each step gives the changes that staff were shown, or NULL if it is not one that shows them. */

static json_t *set_clock(struct history *history, int student)
{
    (void)student;
    history->model.now = pick_time(history) + pick(history, 2);
    fake_daemon_set_time(history->model.now);
    return json_array();
}

static json_t *encode_terms(const struct model_terms *terms)
{
    struct buffer file = {0};
    char time[TIME_SIZE];
    buffer_printf(&file, "[assignment]\nname = hw\ncount = %s\n",
                  terms->last_counts ? "last" : "best");
    if (terms->due)
        buffer_printf(&file, "due = %s\n", write_time(terms->due, time));
    if (terms->penalty)
        buffer_printf(&file, "late-penalty = %d%%%s\n", terms->penalty,
                      terms->per_day ? " per day" : "");
    if (terms->late_until)
        buffer_printf(&file, "late-until = %s\n", write_time(terms->late_until, time));
    if (terms->attempts)
        buffer_printf(&file, "attempts = %d\n", terms->attempts);
    buffer_printf(&file,
                  "[test seen]\ndisks = 2\npoints = %d\n[test secret]\ndisks = 5\npoints = "
                  "%d\nhidden = yes\n",
                  MODEL_SEEN_POINTS, MODEL_HIDDEN_POINTS);
    json_t *params = json_pack("{ss}", "text", buffer_string(&file));
    buffer_deinit(&file);
    return params;
}

static json_t *post(struct history *history, int student)
{
    (void)student;
    struct model_terms *terms = &history->model.terms;
    terms->due = pick(history, 6) ? pick_time(history) : 0;
    terms->penalty = 15 * pick(history, 4);
    terms->per_day = pick(history, 2);
    terms->last_counts = pick(history, 2);
    terms->attempts = 4 * pick(history, 2);
    bool closes = terms->due && terms->penalty && pick(history, 2);
    terms->late_until = closes ? terms->due + (int64_t)pick(history, 3) * MODEL_DAY : 0;
    json_t *changes = call_for_changes(history, "assignment.preview", encode_terms(terms));
    json_decref(call(history, history->staff, "assignment.post", encode_terms(terms)));
    return changes;
}

static json_t *extend(struct history *history, int student)
{
    int64_t due = history->model.terms.due;
    int64_t until = due && pick(history, 4) ? due + (int64_t)pick(history, 5) * MODEL_DAY / 2 : 0;
    char time[TIME_SIZE];
    json_t *params = params_for(student);
    json_object_set_new(params, "due", until ? json_string(write_time(until, time)) : json_null());
    history->model.students[student].extension = until;
    return call_for_changes(history, "assignment.extend", params);
}

static json_t * override(struct history *history, int student)
{
    bool given = pick(history, 4) == 0;
    json_t *params = params_for(student);
    json_object_update_new(params, json_pack("{ss so?}", "why", "seen", "score",
                                             given ? json_real(MODEL_OVERRIDE) : NULL));
    json_decref(call(history, history->staff, "grade.override", params));
    history->model.students[student].overridden = given;
    return NULL;
}

/* The receipt, or NULL with the history's error. */
static json_t *send_work(struct history *history, int student, const struct model_work *work)
{
    bool own = work->dating == MODEL_STAMPED;
    struct peer *peer = own ? history->students[student] : history->staff;
    char time[TIME_SIZE];
    json_t *params =
        call(history, peer, "upload.add",
             json_pack("{ss so}", "name", "a.py", "data", json_sprintf("print(%d)", work->files)));
    json_object_update_new(params, params_for(student));
    json_object_update_new(
        params, json_pack("{ss? sb sb}", "at",
                          work->dating == MODEL_DATED ? write_time(work->time, time) : NULL, "late",
                          work->dating == MODEL_MARKED_LATE, "import", work->imported));
    if (own)
        json_object_del(params, "user");
    return fake_daemon_call(history->daemon, peer, "submission.add", params, &history->error);
}

static const struct model_work *find_imported(const struct model_student *own,
                                              const struct model_work *work)
{
    for (int i = 0; work->imported && i < own->count; i++)
        if (own->works[i].imported && own->works[i].files == work->files)
            return &own->works[i];
    return NULL;
}

static struct model_work *find_undated(struct model_student *own, const struct model_work *work)
{
    for (int i = own->count; !work->imported && work->dating == MODEL_DATED && i-- > 0;)
        if (own->works[i].dating >= MODEL_UNDATED && !own->works[i].withdrawn &&
            own->works[i].files == work->files)
            return &own->works[i];
    return NULL;
}

static const char *expect_refusal(const struct model *model, int student,
                                  const struct model_work *work)
{
    if (model_is_too_late(model, student, work))
        return "late";
    bool limited = work->dating == MODEL_STAMPED && model->terms.attempts;
    return limited && model_attempts_used(model, student) >= model->terms.attempts ? "no-attempts"
                                                                                   : "";
}

static json_t *hand_in(struct history *history, int student, struct model_work work)
{
    struct model_student *own = &history->model.students[student];
    work.files = pick(history, KINDS_OF_FILES);
    const struct model_work *imported = find_imported(own, &work);
    struct model_work *undated = find_undated(own, &work);
    const char *expected = imported ? "" : expect_refusal(&history->model, student, &work);
    json_auto_t *receipt = send_work(history, student, &work);
    const char *refusal = receipt ? "" : history->error.code;
    check(history, strcmp(refusal, expected) == 0, "refused as '%s', not '%s'", refusal, expected);
    work.id = value_integer(receipt, "id");
    if (!receipt || imported) {
        check(history, !imported || imported->id == work.id, "%s", "an import was taken twice");
        return json_array();
    }
    if (undated) {
        undated->dating = MODEL_DATED;
        undated->time = work.time;
        return json_incref(json_object_get(receipt, "changes"));
    }
    work.outcome = judge(history);
    own->works[own->count++] = work;
    return NULL;
}

static json_t *submit(struct history *history, int student)
{
    return hand_in(history, student,
                   (struct model_work){.dating = MODEL_STAMPED, .time = history->model.now});
}

static json_t *import(struct history *history, int student)
{
    struct model_work work = {.imported = true, .time = pick_date(history)};
    work.dating = MODEL_DATED + (unsigned)pick(history, 3);
    return hand_in(history, student, work);
}

static json_t *submit_as(struct history *history, int student)
{
    struct model_work work = {.time = pick_date(history)};
    work.dating = pick(history, 3) ? MODEL_DATED : MODEL_UNDATED;
    return hand_in(history, student, work);
}

static struct model_work *pick_work(struct history *history, int student)
{
    struct model_student *own = &history->model.students[student];
    return own->count ? &own->works[pick(history, own->count)] : NULL;
}

static json_t *redate(struct history *history, int student)
{
    struct model_work *work = pick_work(history, student);
    char time[TIME_SIZE];
    if (!work)
        return json_array();
    work->dating = MODEL_DATED;
    work->time = pick_date(history);
    return call_for_changes(
        history, "submission.redate",
        json_pack("{sI ss}", "id", (json_int_t)work->id, "at", write_time(work->time, time)));
}

static json_t *withdraw(struct history *history, int student)
{
    struct model_work *work = pick_work(history, student);
    if (!work)
        return json_array();
    work->withdrawn = pick(history, 3);
    return call_for_changes(history, "submission.withdraw",
                            json_pack("{sI ss sb}", "id", (json_int_t)work->id, "why", "a slip",
                                      "undo", !work->withdrawn));
}

/* Our own failure leaves the old result, and so does a rejudge that is not applied. */
static json_t *rejudge(struct history *history, int student)
{
    struct model_student *own = &history->model.students[student];
    struct peer *peer = fake_daemon_connect(history->daemon, (struct user){0, "root", true});
    bool applied = pick(history, 3);
    json_decref(call(history, peer, "rejudge.add", params_for(student)));
    for (int i = 0; i < own->count; i++) {
        enum model_outcome outcome = judge(history);
        if (applied && outcome != MODEL_JUDGE_ERROR)
            own->works[i].outcome = outcome;
    }
    json_auto_t *preview = call(history, peer, "rejudge.get", params_for(student));
    if (applied)
        json_decref(call(history, peer, "rejudge.apply", json_object()));
    fake_daemon_disconnect(history->daemon, peer);
    bool shown = json_array_size(json_object_get(preview, "changes")) > 0 &&
                 !json_equal(json_object_get(json_object_get(preview, "before"), "score"),
                             json_object_get(json_object_get(preview, "after"), "score"));
    return json_pack("[O*]", applied && shown ? preview : NULL);
}

static double score_in(const json_t *scored)
{
    return value_has(scored, "score") ? value_number(scored, "score") : MODEL_NO_SCORE;
}

static const json_t *find_by(const json_t *rows, const char *key, const char *value)
{
    for (size_t i = 0; i < json_array_size(rows); i++)
        if (value_is(json_array_get(rows, i), key, value))
            return json_array_get(rows, i);
    return NULL;
}

static void check_shown(struct history *history, const json_t *changes, int student, double before)
{
    const json_t *change = find_by(changes, "user", users[student].name);
    double after = model_score(&history->model, student, true);
    check(history, (change != NULL) == (before != after), "%g became %g, and staff were shown %s",
          before, after, json_dumps(changes, 0));
    check(history,
          !change || (score_in(json_object_get(change, "before")) == before &&
                      score_in(json_object_get(change, "after")) == after),
          "%g became %g, not %s", before, after, json_dumps(change, 0));
}

static void check_staff_view(struct history *history, int student)
{
    const struct model *model = &history->model;
    json_auto_t *reply = call(history, history->staff, "grade.list", params_for(student));
    const json_t *grade = json_array_get(json_object_get(reply, "grades"), 0);
    const json_t *review = json_object_get(grade, "review");
    bool agrees =
        score_in(grade) == model_score(model, student, true) &&
        value_integer(grade, "attempts") == model_attempts_used(model, student) &&
        (find_by(review, "code", "not-judged") != NULL) == model_misses_work(model, student) &&
        (find_by(review, "code", "same-files") != NULL) == model_shares_files(model, student);
    check(history, agrees, "expected %g, got %s", model_score(model, student, true),
          json_dumps(grade, 0));
}

static void check_own_view(struct history *history, int student)
{
    bool revealed = model_reveals_hidden(&history->model, student);
    double score = model_score(&history->model, student, revealed);
    json_auto_t *reply =
        call(history, history->students[student], "grade.list", params_for(student));
    char *text = json_dumps(reply, 0);
    check(history, score_in(json_array_get(json_object_get(reply, "grades"), 0)) == score,
          "the student should see %g, not %s", score, text);
    check(history, revealed || (!strstr(text, "unreadable") && !strstr(text, "secret")),
          "a hidden group shows in %s", text);
    for (int other = 0; other < MODEL_STUDENTS; other++)
        check(history, other == student || !strstr(text, users[other].name),
              "another is named in %s", text);
    free(text);
}

static void take_step(struct history *history)
{
    static json_t *(*const steps[])(struct history *, int) = {
        set_clock, set_clock, post,      post,   extend,   submit,  submit,  submit,
        import,    import,    submit_as, redate, withdraw, rejudge, override};
    double before[MODEL_STUDENTS];
    for (int student = 0; student < MODEL_STUDENTS; student++)
        before[student] = model_score(&history->model, student, true);
    int step = pick(history, LENGTH_OF(steps));
    json_auto_t *changes = steps[step](history, pick(history, MODEL_STUDENTS));
    for (int student = 0; student < MODEL_STUDENTS; student++) {
        check_staff_view(history, student);
        check_own_view(history, student);
        if (changes)
            check_shown(history, changes, student, before[student]);
    }
}

START_TEST(grades_follow_the_rules_and_no_change_is_silent)
{
    struct history history = {.random = {0x330E, (unsigned short)_i, 1},
                              .daemon = fake_daemon_new(NULL)};
    history.staff = fake_daemon_connect(history.daemon, (struct user){0, "root", true});
    for (int student = 0; student < MODEL_STUDENTS; student++)
        history.students[student] = fake_daemon_connect(history.daemon, users[student]);
    json_decref(set_clock(&history, 0));
    json_decref(post(&history, 0));
    for (history.step = 1; history.step <= STEPS; history.step++)
        take_step(&history);
    fake_daemon_free(history.daemon);
}
END_TEST

void unit_add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, grades_follow_the_rules_and_no_change_is_silent, 0, HISTORIES);
}
