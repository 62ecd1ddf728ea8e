/* Labs, from the first start of a puzzle to the grade. */
#include <string.h>

#include "base/memory.h"
#include "requests.h"
#include "store/sql.h"
#include "unit.h"

#define LAB "{'assignment': 'lab1'}"
#define FIRST "[puzzle first]\ndisks = 2\npoints = 40\nsolved-share = 50%\n"
#define SECOND "[puzzle second]\ndisks = 1\npoints = 60\nhints = no\n"
#define DUE "due = 2027-01-01 23:59 UTC\n"
#define SHORTEST "AB AC BC"
#define LONGER "AC CB AC BC"

enum { DAY = 24 * 60 * 60 };

/* A new reference to the reply. */
static json_t *send_file(const struct course *course, const char *method, const char *rest,
                         struct error *error)
{
    json_t *text = json_sprintf("[assignment]\nname = lab1\n%s", rest);
    return fake_daemon_call(course->daemon, course->staff, method, json_pack("{so}", "text", text),
                            error);
}

static void post(const struct course *course, const char *rest, const char *expected)
{
    struct error error;
    json_auto_t *reply = send_file(course, "assignment.post", rest, &error);
    require(reply, "%s", error.message);
    require_match("the post", reply, expected);
}

static struct course open_lab(const char *rest)
{
    struct course course = open_course();
    post(&course, rest, "{'lab': true, 'warnings': []}");
    return course;
}

static void start(const struct course *course, const char *puzzle, const char *expected)
{
    SCOPED(buffer) params = {0};
    buffer_printf(&params, "{'assignment': 'lab1', 'puzzle': '%s'}", puzzle);
    succeeds(course, course->student, "lab.start", buffer_string(&params), expected);
}

static void move(const struct course *course, const char *moves)
{
    SCOPED(buffer) params = {0};
    buffer_printf(&params, "{'moves': '%s'}", moves);
    succeeds(course, course->student, "session.move", buffer_string(&params), "{}");
}

static void finish(const struct course *course, const char *puzzle, const char *moves)
{
    start(course, puzzle, "{}");
    move(course, moves);
}

/* As staff see it. */
static void require_grade(const struct course *course, const char *expected)
{
    succeeds(course, course->staff, "lab.get", "{'assignment': 'lab1', 'user': '70001'}", expected);
}

static int64_t count_finishes(const struct course *course)
{
    return sql_integer(fake_daemon_service(course->daemon)->store, "SELECT count(*) FROM finishes",
                       NULL);
}

START_TEST(a_student_is_led_through_the_puzzles)
{
    struct course c = open_lab(FIRST SECOND);
    succeeds(&c, c.student, "lab.get", LAB, "{'score': null, 'finished': 0, 'next': 'first'}");
    succeeds(&c, c.staff, "grade.list", LAB, "{'grades': []}");
    succeeds(&c, c.staff, "session.watch", "{'all': true}", "{}");
    succeeds(&c, c.student, "lab.start", LAB,
             "{'resumed': false, 'session': {'session': 'lab1-first'}, 'progress': {'score': 0}}");
    fake_daemon_set_time(FAKE_DAEMON_FIRST_TIME + 75);
    move(&c, SHORTEST);
    require_events(c.staff,
                   "[{'event': 'new', 'lab': {'assignment': 'lab1', 'puzzle': 'first', 'place': 1,"
                   " 'total': 2, 'finished': 0, 'best': null}},"
                   " {'event': 'move', 'lab': {'finished': 1, 'best': 3}}]");
    require_grade(&c,
                  "{'score': 40, 'verdict': 'unfinished', 'next': 'second', 'puzzles':"
                  " [{'finish': {'moves': 3, 'optimum': '3', 'seconds': 75}}, {'started': null}]}");
    succeeds(&c, c.student, "lab.start", LAB, "{'session': {'lab': {'place': 2}}}");
    move(&c, "AC");
    succeeds(&c, c.student, "session.status", "{'session': 'lab1-first'}",
             "{'lab': {'finished': 2}}");
    succeeds(&c, c.student, "lab.start", LAB,
             "{'session': null, 'progress': {'score': 100, 'verdict': 'optimal', 'passed': 2}}");
    fails(&c, c.student, "lab.start", "{'assignment': 'lab1', 'puzzle': 'x'}", "no-such-puzzle");
    fake_daemon_free(c.daemon);
}
END_TEST

START_TEST(a_resumed_session_is_the_default_until_there_is_a_newer)
{
    struct course c = open_lab(FIRST SECOND);
    finish(&c, "first", "AB");
    succeeds(&c, c.student, "session.new", "{'name': 'own'}", "{}");
    succeeds(&c, c.student, "lab.start", LAB, "{'resumed': true, 'session': {'moves': 1}}");
    succeeds(&c, c.student, "session.status", "{}", "{'session': 'lab1-first'}");
    succeeds(&c, c.student, "session.new", "{'name': 'newer'}", "{}");
    succeeds(&c, c.student, "session.status", "{}", "{'session': 'newer'}");
    fake_daemon_free(c.daemon);
}
END_TEST

START_TEST(the_best_finish_counts_and_few_are_kept)
{
    struct course c = open_lab(FIRST);
    finish(&c, "first", LONGER);
    for (int i = 0; i < 3; i++) {
        succeeds(&c, c.student, "session.undo", "{}", "{}");
        move(&c, "BC");
    }
    ck_assert_int_eq(count_finishes(&c), 1);
    require_grade(&c, "{'score': 20, 'verdict': 'suboptimal', 'puzzles': [{'undos': 3, 'finish': "
                      "{'undos': 0}}]}");
    start(&c, "FIRST", "{'resumed': true, 'session': {'moves': 0}}");
    move(&c, SHORTEST);
    finish(&c, "first", LONGER);
    succeeds(&c, c.student, "finish.list", LAB,
             "{'finishes': [{'moves': 4, 'counts': false}, {'undos': 3, 'counts': true}]}");
    require_grade(&c, "{'score': 40, 'attempts': 2}");
    fake_daemon_free(c.daemon);
}
END_TEST

START_TEST(ever_shorter_finishes_do_not_pile_up)
{
    struct course c = open_lab(FIRST);
    for (int detours = 3 * LIMIT_LAB_FINISHES; detours >= 0; detours--) {
        start(&c, "first", "{}");
        for (int i = 0; i < detours; i++)
            move(&c, "AB BA");
        move(&c, SHORTEST);
    }
    ck_assert_int_eq(count_finishes(&c), LIMIT_LAB_FINISHES);
    succeeds(&c, c.student, "finish.get", "{'id': 1}", "{'moves': 123}");
    require_grade(&c, "{'score': 40}");
    fake_daemon_free(c.daemon);
}
END_TEST

START_TEST(a_batch_finishes_where_it_reaches_the_goal)
{
    struct course c = open_lab(FIRST);
    finish(&c, "first", "AB AB AC BC");
    ck_assert_int_eq(count_finishes(&c), 0);
    move(&c, "AC BC CA");
    succeeds(&c, c.staff, "finish.get", "{'id': 1}",
             "{'verdict': 'optimal', 'user': '70001', 'disks': 2, 'puzzle': {'to': 'CC'},"
             " 'packed': '\\u0001\\u0002\\u0012'}");
    fake_daemon_free(c.daemon);
}
END_TEST

START_TEST(hints_undos_and_time_outlast_the_session)
{
    struct course c = open_lab(FIRST);
    finish(&c, "first", "AC");
    succeeds(&c, c.student, "session.hint", "{}", "{}");
    succeeds(&c, c.student, "session.undo", "{}", "{}");
    succeeds(&c, c.student, "session.reset", "{}", "{'hints': 1, 'undos': 1}");
    succeeds(&c, c.student, "session.remove", "{}", "{}");
    fake_daemon_set_time(FAKE_DAEMON_FIRST_TIME + 600);
    finish(&c, "first", SHORTEST);
    succeeds(&c, c.student, "session.remove", "{}", "{}");
    require_grade(&c, "{'puzzles': [{'finish': {'hints': 1, 'undos': 1, 'seconds': 600}}]}");
    struct service *service = fake_daemon_service(c.daemon);
    struct account *account = accounts_get(&service->accounts, c.student->uid);
    ck_assert_uint_eq(service_count_usage(service, account)->stored_bytes, 3);
    fake_daemon_free(c.daemon);
}
END_TEST

START_TEST(only_the_students_own_moves_in_the_labs_session_count)
{
    struct course c = open_lab(SECOND);
    const char *session = "{'session': '70001/lab1-second-2'}";
    succeeds(&c, c.student, "session.new", "{'name': 'lab1-second', 'disks': 1}", "{}");
    move(&c, "AC");
    start(&c, "second", "{'session': {'session': 'lab1-second-2'}, 'progress': {'finished': 0}}");
    fails(&c, c.student, "session.hint", "{}", "forbidden");
    fails(&c, c.student, "session.share", "{'user': '70002', 'access': 'play'}", "forbidden");
    succeeds(&c, c.student, "session.share", "{'user': '70002', 'access': 'watch'}", "{}");
    succeeds(&c, c.other, "session.status", session, "{'lab': {'hints_allowed': false}}");
    fails(&c, c.staff, "session.move", "{'session': '70001/lab1-second-2', 'moves': 'AC'}",
          "forbidden");
    fails(&c, c.staff, "session.reset", session, "forbidden");
    move(&c, "AC");
    fails(&c, c.other, "finish.get", "{'id': 1}", "no-such-finish");
    fails(&c, c.other, "lab.get", "{'assignment': 'lab1', 'user': '70001'}", "forbidden");
    succeeds(&c, c.other, "finish.list", LAB, "{'finishes': []}");
    fake_daemon_free(c.daemon);
}
END_TEST

START_TEST(each_student_keeps_a_start_of_their_own)
{
    struct course c = open_lab("[puzzle own]\ndisks = 18\nrandom = student\npoints = 1\n");
    struct peer *peers[] = {c.student, c.student, c.other};
    json_t *starts[LENGTH_OF(peers)];
    struct error error;
    for (size_t i = 0; i < LENGTH_OF(peers); i++) {
        json_auto_t *reply = fake_daemon_call(c.daemon, peers[i], "lab.start", parse(LAB), &error);
        starts[i] = json_incref(json_object_get(json_object_get(reply, "session"), "puzzle"));
        succeeds(&c, peers[i], "session.remove", "{}", "{}");
    }
    ck_assert(json_equal(starts[0], starts[1]) && !json_equal(starts[0], starts[2]));
    for (size_t i = 0; i < LENGTH_OF(peers); i++)
        json_decref(starts[i]);
    fake_daemon_free(c.daemon);
}
END_TEST

START_TEST(a_closed_lab_takes_no_finish_until_an_extension)
{
    struct course c = open_lab(DUE FIRST);
    finish(&c, "first", "AB");
    fake_daemon_set_time(FAKE_DAEMON_FIRST_TIME + DAY);
    fails(&c, c.student, "session.move", "{'moves': 'AC BC'}", "late");
    fails(&c, c.other, "lab.start", LAB, "late");
    succeeds(&c, c.staff, "assignment.extend",
             "{'assignment': 'lab1', 'user': '70001', 'due': '2027-02-01'}", "{}");
    succeeds(&c, c.staff, "assignment.withdraw", "{'assignment': 'lab1', 'why': 'a slip'}", "{}");
    fails(&c, c.student, "session.move", "{'moves': 'AC BC'}", "no-such-assignment");
    fails(&c, c.student, "lab.start", LAB, "no-such-assignment");
    post(&c, DUE FIRST, "{}");
    move(&c, "AC BC");
    require_grade(&c, "{'score': 40, 'late': false, 'review': []}");
    succeeds(&c, c.staff, "assignment.extend", "{'assignment': 'lab1', 'user': '70001'}", "{}");
    require_grade(&c, "{'score': 40, 'late': true, 'review': [{'code': 'past-deadline'}]}");
    fake_daemon_free(c.daemon);
}
END_TEST

START_TEST(each_finish_has_its_own_penalty)
{
    struct course c = open_lab(DUE "late-penalty = 30% per day\n" FIRST SECOND);
    finish(&c, "first", LONGER);
    fake_daemon_set_time(FAKE_DAEMON_FIRST_TIME + 2 * DAY);
    finish(&c, "first", SHORTEST);
    require_grade(&c, "{'score': 20, 'late': false, 'puzzles': [{'finish': {'moves': 4}}, {}]}");
    finish(&c, "second", "AC");
    require_grade(&c, "{'score': 44, 'earned': 80, 'late': true, 'penalty': 45,"
                      " 'puzzles': [{'score': 20}, {'score': 24, 'finish': {'penalty': 60}}]}");
    succeeds(&c, c.staff, "assignment.extend",
             "{'assignment': 'lab1', 'user': '70001', 'due': '2027-02-01'}",
             "{'changes': [{'before': {'score': 44}, 'after': {'score': 100}}]}");
    succeeds(&c, c.staff, "grade.override",
             "{'assignment': 'lab1', 'user': '70001', 'score': 7, 'why': 'piped'}", "{}");
    succeeds(&c, c.student, "grade.list", LAB,
             "{'grades': [{'score': 7, 'finished': 2, 'puzzles': [{'score': 40}, {}]}]}");
    fake_daemon_free(c.daemon);
}
END_TEST

START_TEST(new_points_order_and_hints_apply_at_once)
{
    struct course c = open_lab(FIRST);
    start(&c, "first", "{}");
    succeeds(&c, c.student, "session.hint", "{}", "{}");
    move(&c, LONGER);
    post(&c, SECOND "[puzzle first]\ndisks = 2\npoints = 10\nsolved-share = 90%\nhints = no\n",
         "{'warnings': [], 'stale': 0}");
    succeeds(&c, c.student, "session.undo", "{}", "{'lab': {'place': 2, 'total': 2}}");
    fails(&c, c.student, "session.hint", "{}", "forbidden");
    require_grade(&c, "{'score': 9, 'possible': 70, 'review': [{'code': 'puzzle-changed'}]}");
    fake_daemon_free(c.daemon);
}
END_TEST

START_TEST(a_finish_of_a_changed_puzzle_is_kept_but_earns_nothing)
{
    struct course c = open_lab(FIRST);
    const char *changed = "[puzzle first]\ndisks = 1\npoints = 40\n";
    struct error error;
    finish(&c, "first", SHORTEST);
    json_auto_t *preview = send_file(&c, "assignment.preview", changed, &error);
    require_match("the preview", preview, "{'changes': [{'after': {'score': 0}}]}");
    post(&c, changed,
         "{'warnings': ['[puzzle first] is changed or gone, so its finishes no longer count."
         " They count again if you post it as it was.']}");
    require_grade(
        &c,
        "{'score': 0, 'review': [{'code': 'puzzle-changed'}], 'puzzles': [{'outdated': true}]}");
    succeeds(&c, c.student, "session.status", "{}", "{'lab': {'place': null, 'finished': 0}}");
    fails(&c, c.student, "session.reset", "{}", "puzzle-changed");
    succeeds(&c, c.student, "finish.get", "{'id': 1}",
             "{'outdated': true, 'counts': false, 'score': 0, 'disks': 2}");
    succeeds(&c, c.student, "lab.start", LAB, "{'resumed': false, 'session': {'disks': 1}}");
    post(&c, FIRST, "{'warnings': []}");
    require_grade(&c, "{'score': 40, 'review': []}");
    fake_daemon_free(c.daemon);
}
END_TEST

START_TEST(labs_and_programs_do_not_mix)
{
    struct course c = open_lab(FIRST);
    const char *tests = "[test a]\npoints = 1\n", *upload = "{'assignment': 'lab1', 'upload': 1}";
    struct error error;
    succeeds(&c, c.student, "upload.add", "{'name': 'a.py', 'data': ''}", "{'upload': 1}");
    fails(&c, c.student, "submission.add", upload, "usage");
    fails(&c, c.student, "job.submit", upload, "usage");
    fails(&c, c.staff, "rejudge.add", "{'assignment': 'lab1', 'user': 'root'}", "usage");
    if (_i) {
        start(&c, "first", "{}");
    } else {
        post(&c, tests, "{'lab': false}");
        fails(&c, c.student, "lab.start", LAB, "usage");
        succeeds(&c, c.student, "submission.add", upload, "{}");
    }
    ck_assert(!send_file(&c, "assignment.post", _i ? tests : FIRST, &error));
    ck_assert_ptr_nonnull(strstr(error.message, "choose another name"));
    fake_daemon_free(c.daemon);
}
END_TEST

START_TEST(a_session_is_never_too_long_to_finish_in_one_turn)
{
    struct course c = open_lab(FIRST);
    SCOPED(buffer) params = {0};
    buffer_append_string(&params, "{'moves': '");
    for (int i = 0; i < LIMIT_LAB_MOVES / 2; i++)
        buffer_append_string(&params, "AB BA ");
    buffer_append_string(&params, "'}");
    start(&c, "first", "{}");
    succeeds(&c, c.student, "session.move", buffer_string(&params), "{'illegal': null}");
    fails(&c, c.student, "session.move", "{'moves': 'AB'}", "limit");
    fake_daemon_free(c.daemon);
}
END_TEST

void unit_add_tests(TCase *tests)
{
    tcase_add_test(tests, a_student_is_led_through_the_puzzles);
    tcase_add_test(tests, a_resumed_session_is_the_default_until_there_is_a_newer);
    tcase_add_test(tests, the_best_finish_counts_and_few_are_kept);
    tcase_add_test(tests, ever_shorter_finishes_do_not_pile_up);
    tcase_add_test(tests, a_batch_finishes_where_it_reaches_the_goal);
    tcase_add_test(tests, hints_undos_and_time_outlast_the_session);
    tcase_add_test(tests, only_the_students_own_moves_in_the_labs_session_count);
    tcase_add_test(tests, each_student_keeps_a_start_of_their_own);
    tcase_add_test(tests, a_closed_lab_takes_no_finish_until_an_extension);
    tcase_add_test(tests, each_finish_has_its_own_penalty);
    tcase_add_test(tests, new_points_order_and_hints_apply_at_once);
    tcase_add_test(tests, a_finish_of_a_changed_puzzle_is_kept_but_earns_nothing);
    tcase_add_loop_test(tests, labs_and_programs_do_not_mix, 0, 2);
    tcase_add_test(tests, a_session_is_never_too_long_to_finish_in_one_turn);
}
