/* The methods, from request to store and back, in a program that does not link libuv. */
#include <stdlib.h>
#include <string.h>

#include "requests.h"
#include "store/sql.h"
#include "unit.h"
#include "wire/value.h"

enum { DAY = 24 * 60 * 60 };

/* The runner answers that every test of every group had this verdict. */
static void judge_as(const struct course *course, const char *verdict)
{
    json_t *groups = json_array(), *group;
    size_t i;
    bool passes = verdict_passes(verdict_from_name(verdict));
    json_array_foreach (json_object_get(fake_daemon_job(course->daemon), "groups"), i, group) {
        json_int_t total = value_integer(group, "total");
        json_t *tests = json_array();
        for (json_int_t test = 0; test < total; test++)
            json_array_append_new(tests,
                                  json_pack("{ss sb}", "verdict", verdict, "passed", passes));
        json_array_append_new(groups,
                              json_pack("{ss ss sI sI sn s[] so}", "verdict", verdict, "message",
                                        "", "passed", passes ? total : 0, "total", total,
                                        "fixed_size", "accepted_by", "tests", tests));
    }
    fake_daemon_end_job(course->daemon, json_pack("{so}", "groups", groups));
}

START_TEST(a_session_is_played_undone_and_reset)
{
    struct course c = open_course();
    fails(&c, c.student, "session.status", "{}", "no-such-session");
    succeeds(&c, c.student, "session.new", "{'name': 'a', 'disks': 2}", "{'moves': 0}");
    fails(&c, c.student, "session.new", "{'name': 'a'}", "exists");
    succeeds(&c, c.student, "session.move", "{'moves': 'AB AB'}",
             "{'applied': 1, 'revision': 1, 'illegal': {'rule': 3}}");
    fails(&c, c.student, "session.move", "{'moves': 'AC', 'expect': 0}", "conflict");
    succeeds(&c, c.student, "session.hint", "{}", "{'hints': 1, 'hint': {'move': 'AC'}}");
    succeeds(&c, c.student, "session.move", "{'moves': 'AC BC'}", "{'verdict': 'optimal'}");
    fails(&c, c.student, "session.undo", "{'count': 4}", "nothing-to-undo");
    succeeds(&c, c.student, "session.undo", "{'count': 2}",
             "{'moves': 1, 'undos': 2, 'rejected': 1, 'verdict': 'unfinished'}");
    succeeds(&c, c.student, "session.history", "{}", "{'packed': '\\u0001', 'next': null}");
    succeeds(&c, c.student, "session.reset", "{}", "{'moves': 0, 'undos': 0, 'revision': 5}");
    fake_daemon_free(c.daemon);
}
END_TEST

START_TEST(a_session_of_four_pegs_waits_for_its_search)
{
    struct course c = open_course();
    succeeds(&c, c.student, "session.new", "{'disks': 3, 'pegs': 4}", "{'moves': 0}");
    succeeds(&c, c.student, "session.move", "{'moves': 'AB AC AD CD BD'}",
             "{'verdict': 'optimal'}");
    fake_daemon_free(c.daemon);
}
END_TEST

START_TEST(sessions_are_dated_by_the_clock)
{
    struct course c = open_course();
    fake_daemon_set_time(1000);
    succeeds(&c, c.student, "session.new", "{'name': 'a'}", "{'created': 1000}");
    succeeds(&c, c.student, "session.new", "{'name': 'b'}", "{'updated': 1000}");
    fake_daemon_set_time(2000);
    succeeds(&c, c.student, "session.move", "{'session': 'a', 'moves': 'AC'}", "{'applied': 1}");
    succeeds(&c, c.student, "session.list", "{'since': 2000}",
             "{'sessions': [{'session': 'a', 'created': 1000, 'updated': 2000}], 'next': null}");
    fake_daemon_free(c.daemon);
}
END_TEST

START_TEST(a_share_gives_what_it_says_until_it_is_revoked)
{
    struct course c = open_course();
    const char *move = "{'session': '70001/a', 'moves': 'CB'}";
    succeeds(&c, c.student, "session.new", "{'name': 'a'}", "{'session': 'a'}");
    fails(&c, c.other, "session.move", move, "no-such-session");
    succeeds(&c, c.student, "session.share", "{'user': '70002', 'access': 'watch'}",
             "{'shares': [{'user': '70002', 'access': 'watch'}]}");
    fails(&c, c.other, "session.move", move, "forbidden");
    succeeds(&c, c.other, "session.watch", "{'session': '70001/a'}", "{'owner': '70001'}");
    succeeds(&c, c.student, "session.move", "{'moves': 'AC'}", "{'applied': 1}");
    require_events(c.other, "[{'event': 'move', 'by': '70001', 'played': 'AC'}]");

    succeeds(&c, c.student, "session.share", "{'user': '70002', 'access': 'play'}", "{}");
    succeeds(&c, c.other, "session.move", move, "{'moves': 2}");
    succeeds(&c, c.student, "session.share", "{'user': '70002', 'access': 'none'}",
             "{'shares': []}");
    succeeds(&c, c.student, "session.undo", "{}", "{'moves': 1}");
    require_events(c.other, "[{'event': 'move', 'by': '70002'}, {'event': 'revoked'}]");
    succeeds(&c, c.other, "session.list", "{}", "{'sessions': []}");
    fake_daemon_free(c.daemon);
}
END_TEST

/* The first upload and the first job both have the id 1. */
static void submit_practice(const struct course *course)
{
    succeeds(course, course->student, "upload.add", "{'name': 'b.py', 'data': 'pa'}",
             "{'upload': 1}");
    succeeds(course, course->student, "upload.add", "{'upload': 1, 'name': 'a.py', 'data': ''}",
             "{}");
    succeeds(course, course->student, "upload.add", "{'upload': 1, 'name': 'b.py', 'data': 'ss'}",
             "{}");
    succeeds(course, course->student, "job.submit",
             "{'upload': 1, 'path': 'mine', 'settings': {'disks': '1-3'}}", "{'id': 1}");
}

START_TEST(an_upload_reaches_the_runner_whole_and_is_its_connections_alone)
{
    struct course c = open_course();
    submit_practice(&c);
    require_match("the job", fake_daemon_job(c.daemon),
                  "{'files': [{'name': 'a.py', 'data': ''}, {'name': 'b.py', 'data': 'pass'}],"
                  " 'with': [], 'sandbox': true}");
    fails(&c, c.other, "upload.add", "{'upload': 1, 'name': 'c', 'data': ''}", "no-such-upload");
    fails(&c, c.student, "upload.add", "{'name': '../c', 'data': ''}", "file-name");
    fake_daemon_free(c.daemon);
}
END_TEST

START_TEST(a_job_is_awaited_and_its_result_kept)
{
    struct course c = open_course();
    submit_practice(&c);
    fails(&c, c.student, "job.get", "{'id': 1, 'wait': true}", FAKE_DAEMON_DEFERRED);
    succeeds(&c, c.student, "job.list", "{}", "{'jobs': [{'state': 'queued', 'verdict': null}]}");
    judge_as(&c, "optimal");
    succeeds(&c, c.student, "job.get", "{'id': 1, 'wait': true}",
             "{'state': 'done', 'path': 'mine', 'verdict': 'optimal', 'passed': 3}");
    succeeds(&c, c.student, "job.list", "{}", "{'jobs': [{'id': 1, 'verdict': 'optimal'}]}");
    fails(&c, c.other, "job.get", "{'id': 1}", "no-such-job");
    fake_daemon_free(c.daemon);
}
END_TEST

START_TEST(a_runner_that_crashes_twice_is_the_judges_error)
{
    struct course c = open_course();
    submit_practice(&c);
    fake_daemon_end_job(c.daemon, NULL);
    succeeds(&c, c.student, "job.get", "{'id': 1}", "{'state': 'queued'}");
    fake_daemon_end_job(c.daemon, NULL);
    succeeds(&c, c.student, "job.get", "{'id': 1}", "{'state': 'done', 'verdict': 'judge-error'}");
    fake_daemon_free(c.daemon);
}
END_TEST

START_TEST(a_practice_job_ends_with_its_connection)
{
    struct course c = open_course();
    submit_practice(&c);
    fake_daemon_disconnect(c.daemon, c.student);
    ck_assert(!fake_daemon_job(c.daemon));
    fails(&c, c.staff, "job.get", "{'id': 1}", "no-such-job");
    fake_daemon_free(c.daemon);
}
END_TEST

static void pass_time(const struct course *course, int64_t seconds_since_start)
{
    fake_daemon_set_time(FAKE_DAEMON_FIRST_TIME + seconds_since_start);
    fake_daemon_settle(course->daemon);
}

START_TEST(a_missing_runner_is_awaited_for_half_a_minute)
{
    struct course c = open_course();
    fake_daemon_hide_runner(c.daemon, true);
    submit_practice(&c);
    for (int second = 0; second < 30; second++)
        pass_time(&c, second);
    succeeds(&c, c.student, "job.get", "{'id': 1}", "{'state': 'queued'}");
    pass_time(&c, 30);
    succeeds(&c, c.student, "job.get", "{'id': 1}", "{'verdict': 'judge-error'}");
    fake_daemon_free(c.daemon);
}
END_TEST

static void practise(const struct course *course, struct peer *peer)
{
    struct error error;
    json_t *params = fake_daemon_call(course->daemon, peer, "upload.add",
                                      parse("{'name': 'a.py', 'data': ''}"), &error);
    json_decref(fake_daemon_call(course->daemon, peer, "job.submit", params, &error));
}

/* Job 1 has the only worker until the time given, and then the other student's job has it. */
static void require_way_made_at(const struct course *course, int64_t second)
{
    practise(course, course->other);
    pass_time(course, second - 1);
    succeeds(course, course->staff, "job.queue", "{}",
             "{'jobs': [{'id': 1, 'state': 'running'}, {'state': 'waiting'}]}");
    pass_time(course, second);
    succeeds(course, course->staff, "job.queue", "{}",
             "{'jobs': [{'id': 1, 'state': 'waiting'}, {'user': '70002', 'state': 'running'}]}");
    judge_as(course, "optimal");
}

START_TEST(a_long_practice_job_makes_way_and_gets_twice_the_time_after)
{
    struct course c = open_course();
    submit_practice(&c);
    require_way_made_at(&c, 30);
    require_way_made_at(&c, 30 + 60);
    judge_as(&c, "optimal");
    succeeds(&c, c.student, "job.get", "{'id': 1}", "{'verdict': 'optimal'}");
    fake_daemon_free(c.daemon);
}
END_TEST

static void hand_in(const struct course *course, struct peer *student, const char *receipt)
{
    struct error error;
    json_t *params = fake_daemon_call(course->daemon, student, "upload.add",
                                      parse("{'name': 'a.py', 'data': 'pass'}"), &error);
    json_object_set_new(params, "assignment", json_string("hw"));
    json_auto_t *result =
        fake_daemon_call(course->daemon, student, "submission.add", params, &error);
    ck_assert_msg(result, "%s", error.message);
    require_match("the receipt", result, receipt);
}

START_TEST(an_assignment_hides_tests_until_it_is_due_and_charges_for_lateness)
{
    struct course c = open_course();
    const char *file = "{'text': '[assignment]\\nname = hw\\ndue = 2027-01-02 00:00Z\\n"
                       "late-penalty = 10% per day\\n[test seen]\\ndisks = 1-2\\npoints = 60\\n"
                       "[test unseen]\\ndisks = 5\\npoints = 40\\nhidden = yes\\n'}";
    const char *hw = "{'assignment': 'hw'}";
    fails(&c, c.student, "assignment.post", file, "forbidden");
    succeeds(&c, c.staff, "assignment.post", file, "{'name': 'hw', 'possible': 100}");
    hand_in(&c, c.student, "{'attempt': 1, 'user': '70001'}");
    fails(&c, c.student, "grade.list", "{'assignment': 'hw', 'wait': true}", FAKE_DAEMON_DEFERRED);
    judge_as(&c, "optimal");
    succeeds(&c, c.student, "grade.list", hw, "{'grades': [{'score': 60, 'possible': 60}]}");

    fake_daemon_set_time(FAKE_DAEMON_FIRST_TIME + 2 * DAY + 3600);
    succeeds(&c, c.student, "grade.list", hw, "{'grades': [{'score': 100, 'possible': 100}]}");
    hand_in(&c, c.other, "{'attempt': 1, 'user': '70002'}");
    fake_daemon_disconnect(c.daemon, c.other);
    judge_as(&c, "optimal");
    succeeds(&c, c.staff, "grade.list", hw,
             "{'grades': [{'user': '70001', 'score': 100}, {'user': '70002', 'score': 80}]}");
    fake_daemon_free(c.daemon);
}
END_TEST

static int count_row(unsigned event, void *count, void *statement, void *unused)
{
    (void)event;
    (void)statement;
    (void)unused;
    ++*(size_t *)count;
    return 0;
}

START_TEST(a_long_list_of_submissions_reads_each_attempt_a_few_times)
{
    enum { ATTEMPTS = 300 };
    struct course c = open_course();
    succeeds(&c, c.staff, "assignment.post",
             "{'text': '[assignment]\\nname = hw\\n[test a]\\ndisks = 1\\npoints = 1'}", "{}");
    for (int i = 0; i < ATTEMPTS; i++) {
        hand_in(&c, c.student, "{}");
        judge_as(&c, "optimal");
    }
    struct store *store = fake_daemon_service(c.daemon)->store;
    json_object_clear(store->parsed); /* as after a restart */
    size_t rows_read = 0, listed = 0;
    sqlite3_trace_v2(store->db, SQLITE_TRACE_ROW, count_row, &rows_read);
    json_auto_t *params = json_object();
    do {
        struct error error;
        json_auto_t *page =
            fake_daemon_call(c.daemon, c.student, "submission.list", json_incref(params), &error);
        const json_t *rows = json_object_get(page, "submissions");
        for (size_t i = 0; i < json_array_size(rows); i++)
            require(value_integer(json_array_get(rows, i), "attempt") == (json_int_t)++listed,
                    "attempt %zu has another number", listed);
        json_object_set(params, "after", json_object_get(page, "next"));
    } while (value_has(params, "after"));
    ck_assert_uint_eq(listed, ATTEMPTS);
    ck_assert_uint_lt(rows_read, 20 * ATTEMPTS);
    fake_daemon_free(c.daemon);
}
END_TEST

void unit_add_tests(TCase *tests)
{
    tcase_add_test(tests, a_session_is_played_undone_and_reset);
    tcase_add_test(tests, a_session_of_four_pegs_waits_for_its_search);
    tcase_add_test(tests, sessions_are_dated_by_the_clock);
    tcase_add_test(tests, a_share_gives_what_it_says_until_it_is_revoked);
    tcase_add_test(tests, an_upload_reaches_the_runner_whole_and_is_its_connections_alone);
    tcase_add_test(tests, a_job_is_awaited_and_its_result_kept);
    tcase_add_test(tests, a_runner_that_crashes_twice_is_the_judges_error);
    tcase_add_test(tests, a_long_list_of_submissions_reads_each_attempt_a_few_times);
    tcase_add_test(tests, a_missing_runner_is_awaited_for_half_a_minute);
    tcase_add_test(tests, a_long_practice_job_makes_way_and_gets_twice_the_time_after);
    tcase_add_test(tests, a_practice_job_ends_with_its_connection);
    tcase_add_test(tests, an_assignment_hides_tests_until_it_is_due_and_charges_for_lateness);
}
