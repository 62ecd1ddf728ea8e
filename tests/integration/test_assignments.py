"""Each rule of an assignment, on its own. test_class.py runs them together."""

import csv
import io
import json
import os
import signal

import pytest
from harness import (STAFF_GROUP, STUDENT, TEACHER, TOP, needs_root, python_solver, review_codes,
                     scores, wait_until, zipped)

pytestmark = needs_root

OTHER = 61002
RIGHT = python_solver()
SWAPPED = python_solver(second="target, spare, source")
SMALL_ONLY = python_solver(disks="min(int(input()), 3)")
FROM_ANYWHERE = """
disks, place = int(input()), list(input())
def gather(count, target):
    if count and place[count - 1] != target:
        source = place[count - 1]
        gather(count - 1, (set("ABC") - {source, target}).pop())
        print(source, "->", target)
        place[count - 1] = target
    if count:
        gather(count - 1, target)
gather(disks, "C")
"""
TESTS = "[test small]\ndisks = 2-3\npoints = 40\n[test secret]\ndisks = 5\npoints = 60\n"


@pytest.fixture
def teacher(shared):
    return shared.client(TEACHER, [STAFF_GROUP.gr_gid])


@pytest.fixture
def student(shared):
    return shared.client(STUDENT)


@pytest.fixture
def assign(teacher, write):
    def assign(terms="", tests=TESTS):
        return teacher.json(
            "assign", write("hw.ini", f"[assignment]\nname = hw1\n{terms}\n{tests}")
        )

    return assign


@pytest.fixture
def submit(student, write):
    def submit(source, *options, who=student, name="solver.py", exits=None):
        return who.json("submit", "hw1", write(name, source), *options, exits=exits)

    return submit


def test_a_mistake_in_the_file_changes_nothing(assign, teacher, write):
    assign("title = First")
    error = teacher.error(
        "assign", write("bad.ini", "[assignment]\nname = hw1\ntitel = x\n" + TESTS), exits=2
    )
    assert error["message"].startswith("bad.ini:3:") and "'title'" in error["message"]
    assert [each["title"] for each in teacher.json("assignments")["assignments"]] == ["First"]


def test_the_brief_says_what_a_program_gets(assign, student):
    assign(tests="[test a]\nfrom = CCA\nto = AAC\npoints = 1\n")
    assert r"3\nCCA\nAAC\n 3 disks, CCA to AAC 5" in " ".join(
        student("assignments", "hw1").stdout.split()
    )


def test_times_are_in_the_daemons_zone(start_daemon, write):
    client = start_daemon(env={**os.environ, "TZ": "Asia/Tokyo"}).client(TZ="America/Denver")
    posted = client.json(
        "assign", write("hw.ini", "[assignment]\nname=a\ndue=2099-01-15 09:00\n" + TESTS)
    )
    assert (posted["due"], posted["due_text"]) == (4072118459, "2099-01-15 09:00:59 JST")


def test_a_hidden_group_leaves_no_trace_until_the_deadline(
    assign, submit, student, teacher, folder
):
    assign("due = 2099-01-01", TESTS + "hidden = yes\n")
    result = submit(SMALL_ONLY, exits=0)
    assert (result["verdict"], result["score"], result["possible"]) == ("optimal", 40, 40)
    for command in (
        ["assignments"],
        ["assignments", "hw1"],
        ["results"],
        ["results", result["id"]],
        ["grades", "hw1"],
        ["judge", "--assignment", "hw1", "--hidden", "solver.py"],
    ):
        shown = json.dumps(student.json(*command))
        for trace in ("secret", '"disks": 5', '"possible": 100', '"total": 3', "unfinished"):
            assert trace not in shown, command
    folder.chmod(0o777)
    teacher("grades", "hw1", "--feedback", "pages")
    assert "secret" not in (folder / "pages" / f"{STUDENT}.html").read_text()
    assert teacher.json("results", result["id"], exits=None)["possible"] == 100

    assign("due = 2001-01-01\nlate-penalty = 0", TESTS + "hidden = yes\n")
    revealed = student.json("results", result["id"], exits=None)
    assert [group["score"] for group in revealed["groups"]] == [40, 0]
    assert revealed["verdict"] != "optimal"


def test_each_student_has_a_start_of_their_own(assign, submit, shared, student):
    def start(client):
        return client.json("assignments", "hw1")["groups"][0]["tests"][0]["puzzle"]["from"]

    own = "[test own]\ndisks = 14\nrandom = student\npoints = 10\n"
    assign(tests=own)
    first, other = start(student), shared.client(OTHER)
    assign("title = Updated", own)
    assert first == start(student) != start(other)
    stored = f"print({student('solve', '--from', first).stdout!r})"
    assert [submit(stored, who=who)["score"] for who in (student, other)] == [10, 0]
    assert submit(FROM_ANYWHERE, who=other)["score"] == 10


def test_late_work_needs_a_penalty_or_an_extension(assign, submit, teacher, shared):
    assign("due = 2001-01-01")
    assert submit(RIGHT, exits=1)["error"]["code"] == "late"
    assert scores(teacher) == {}
    assign("due = 2001-01-01\nlate-penalty = 25%")
    assert [submit(RIGHT, who=shared.client(uid))["score"] for uid in (STUDENT, OTHER)] == [75, 75]
    teacher("extend", "hw1", STUDENT, "2099-01-01", "12:00")
    assert scores(teacher) == {str(STUDENT): 100, str(OTHER): 75}
    teacher("extend", "hw1", STUDENT, "--clear")
    assert scores(teacher)[str(STUDENT)] == 75


@pytest.mark.parametrize("count, score", [("best", 100), ("last", 0)])
def test_attempts_are_limited_and_rehearsals_are_free(assign, submit, student, count, score):
    assign(f"attempts = 2\ncount = {count}")
    submit(RIGHT, exits=0)
    assert student.json("judge", "--assignment", "hw1", "solver.py")["score"] == 100
    assert submit(SWAPPED, exits=12)["attempt"] == 2
    assert submit(RIGHT, exits=1)["error"]["code"] == "no-attempts"
    assert scores(student) == {str(STUDENT): score}


def test_our_own_failure_costs_no_attempt(assign, submit, shared, student, teacher):
    assign("attempts = 1\ntime-limit = 1")
    receipt, killed = submit("while True: pass", "--no-wait"), set()
    for _ in range(2):
        [runner] = wait_until(lambda: set(shared.runners()) - killed)
        os.kill(runner, signal.SIGKILL)
        killed.add(runner)
    assert student.json("results", receipt["id"], exits=1)["verdict"] == "judge-error"
    assert "hanoi rejudge hw1" in teacher("grades", "hw1").stderr
    assert scores(teacher) == {str(STUDENT): None}
    assert submit(RIGHT, exits=0)["attempt"] == 1


def test_other_languages_are_refused(assign, submit):
    assign("languages = C, C++")
    assert submit(RIGHT, exits=14)["verdict"] == "unsupported"


def test_the_teachers_driver_is_added(assign, submit, write, student):
    examples = TOP / "docs" / "examples" / "driver"
    write("files/driver.py", (examples / "driver.py").read_text())
    assign("with = files/driver.py")
    assert submit((examples / "answer.py").read_text(), name="answer.py", exits=0)["score"] == 100
    assert student.json("judge", "--assignment", "hw.ini", "answer.py")["score"] == 100


def test_a_full_practice_queue_does_not_stop_a_submission(assign, submit, shared):
    assign()
    rpc = shared.rpc(STUDENT)
    for _ in range(rpc("hello")["limits"]["queued_jobs"]):
        upload = rpc("upload.add", name="spin.py", data="while True: pass")["upload"]
        rpc("job.submit", upload=upload, settings={"time-limit": "10"})
    assert submit(RIGHT, "--no-wait", exits=0)["attempt"] == 1


def test_a_student_reaches_only_their_own(assign, submit, shared):
    assign()
    id = submit(RIGHT)["id"]
    other, named = shared.rpc(OTHER), {"assignment": "hw1", "user": str(STUDENT)}
    upload = other("upload.add", name="a.py", data="")["upload"]
    for method, params in {
        "assignment.post": {"text": ""},
        "assignment.get": named,
        "assignment.extend": named,
        "submission.add": {**named, "upload": upload},
        "submission.list": named,
        "grade.list": named,
        "grade.override": {**named, "why": "x"},
        "grade.note_lateness": named,
        "grade.comment": named,
        "assignment.preview": {"text": ""},
        "assignment.expect": {"text": ""},
        "assignment.files": {"assignment": "hw1"},
        "assignment.withdraw": {"assignment": "hw1", "why": "x"},
        "submission.redate": {"id": id, "at": "2001-01-01"},
        "submission.withdraw": {"id": id, "why": "x"},
        "student.list": {},
        "rejudge.add": named,
        "rejudge.get": named,
        "rejudge.apply": {},
        "daemon.backup": {},
    }.items():
        refusal = other.refusal(method, **params)
        assert refusal.code == "forbidden" and method not in refusal.message, method
    assert (
        other.refusal("submission.add", assignment="hw1", upload=upload, at="2001-01-01").code
        == "forbidden"
    )
    for method in ("job.get", "submission.files"):
        assert other.refusal(method, id=id).code == "no-such-job"
    assert other("grade.list", assignment="hw1")["grades"] == []
    assert other("submission.list", assignment="hw1")["submissions"] == []


def test_imports_are_on_time_unless_marked_or_dated(assign, teacher, write):
    assign("due = 2001-01-01\nlate-penalty = 10% per day")
    write(
        "class.zip",
        zipped({"onestudent_1001_5001_a.py": RIGHT, "twostudent_LATE_1002_5002_a.py": RIGHT}),
    )
    teacher("submit", "--import", "hw1", "class.zip")
    teacher(
        "submit", "hw1", write("a.py", RIGHT), "--as", "Student Three", "--at", "2001-01-04 08:00"
    )
    assert scores(teacher) == {"onestudent": 100, "twostudent": 90, "Student Three": 70}


@pytest.mark.parametrize("first", ["", "due = 2001-01-07\nlate-penalty = 10% per day"])
def test_a_late_mark_follows_the_deadline(assign, teacher, write, first):
    assign(first)
    write("class.zip", zipped({"onestudent_LATE_1001_5001_a.py": RIGHT}))
    teacher("submit", "--import", "hw1", "class.zip")
    for due in "2001-01-01", "2001-01-20":
        assign(f"due = {due}\nlate-penalty = 10% per day")
        assert scores(teacher) == {"onestudent": 90}
    teacher("extend", "hw1", "onestudent", "2001-01-21")
    assert scores(teacher) == {"onestudent": 100}


def test_a_refused_late_import_can_be_given_more_time(assign, teacher, write):
    assign("due = 2001-01-01")
    write("class.zip", zipped({"onestudent_LATE_1001_5001_a.py": RIGHT}))
    teacher("submit", "--import", "hw1", "class.zip", exits=1)
    assert scores(teacher) == {"onestudent": None}
    teacher("extend", "hw1", "onestudent", "2001-01-02")
    teacher("submit", "--import", "hw1", "class.zip")
    assert scores(teacher) == {"onestudent": 100}


def test_an_import_says_when_the_same_files_are_no_longer_the_last(assign, teacher, write):
    def bring_in(source):
        write("class.zip", zipped({"onestudent_1001_5001_a.py": source}))
        return teacher("submit", "--import", "hw1", "class.zip", "--no-wait").stdout

    assign("count = last")
    said = [bring_in(source) for source in (RIGHT, RIGHT, SWAPPED, RIGHT)]
    assert ["newer work came" in each for each in said] == [False, False, False, True]


def test_one_student_is_rejudged_with_other_settings(assign, submit, teacher):
    assign()
    submit('input("1 = solve, 2 = quit: ")\n' + RIGHT)
    changed = ["rejudge", "hw1", STUDENT, "--input", r"1\n{disks}"]
    [preview] = teacher.json(*changed)["students"]
    assert (preview["after"]["score"], scores(teacher)) == (100, {str(STUDENT): 0})
    teacher(*changed, "--apply")
    assert teacher.json("rejudge", "hw1", "--apply")["students"] == []
    teacher("rejudge", "hw1", STUDENT, "--as-assigned", "--apply")
    assert scores(teacher) == {str(STUDENT): 0}


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (["override", "hw1", STUDENT, "--score", "1000", "--why", "x"], "100"),
        (["override", "hw1", STUDENT, "--score", "10"], "--why"),
        (["override", "hw1", "nobody-at-all", "--score", "10", "--why", "x"], "no account"),
        (["extend", "hw1", STUDENT, "2098-01-01"], "cannot end before"),
        (["rejudge", "hw1", "--labels", "X,Y,Z"], "name of one student"),
        (["grades", "hw2"], "no assignment 'hw2'"),
        (["judge", "--assignment", "hw1", "-n", "3", "hw.ini"], "--disks"),
    ],
)
def test_a_slip_is_refused_with_its_cause(assign, teacher, arguments, cause):
    assign("due = 2099-01-01")
    assert cause in teacher.error(*arguments, exits=None)["message"]
    assert scores(teacher) == {}


def test_no_name_or_reason_becomes_a_formula(assign, submit, teacher):
    assign()
    submit(RIGHT, "--as", "=1+1, 学生", who=teacher)
    teacher("override", "hw1", "=1+1, 学生", "--score", "87.5", "--why", '@SUM(A1) "x"')
    text = teacher("grades", "hw1", "--csv").stdout.removeprefix("\ufeff")
    [row] = csv.DictReader(io.StringIO(text, newline=""))
    assert (row["user"], row["score"], row["override"]) == ("'=1+1, 学生", "87.5", '\'@SUM(A1) "x"')


@pytest.mark.parametrize("settings, shown", [
    ("notation = pairs", "    3\n    1 2\n    1 3\n    2 3\n"),
    ("labels = X,Y,Z", "    X -> Y\n    X -> Z\n    Y -> Z\n"),
    ("notation = json", "[2, 0, 2]"),
])
def test_students_are_shown_the_notation_that_they_must_use(assign, student, settings, shown):
    assign(settings)
    assert shown in student("assignments", "hw1").stdout


LATE = "due = 2001-01-01\nlate-penalty = 10% per day"


def changes(reply):
    return [(c["user"], c["before"]["score"], c["after"]["score"]) for c in reply["changes"]]


def reviews(client):
    grades = client.json("grades", "hw1", "--wait")["grades"]
    return {row["user"]: review_codes(row) for row in grades}


def words(run):
    return " ".join(run.stdout.split())


def test_an_extension_never_shortens_a_deadline(assign, submit, student, teacher):
    assign("due = 2001-01-01", TESTS + "hidden = yes\n")
    teacher("extend", "hw1", STUDENT, "2001-01-05")
    for terms in "due = 2099-01-01", "":
        assign(terms, TESTS + "hidden = yes\n")
        shown = student.json("assignments", "hw1")
        assert not shown["extended"] and [group["name"] for group in shown["groups"]] == ["small"]
        assert not submit(RIGHT, exits=0)["late"]


def test_the_late_window_closes_and_penalties_stay(assign, submit, student, teacher):
    terms = "due = 2001-01-01\nlate-penalty = 25%"
    assign(terms)
    submit(RIGHT, "--as", "Student Three", "--at", "2001-01-03", who=teacher)
    assert changes(assign(terms + "\nlate-until = 2001-01-05")) == []
    assert "only until 2001-01-05" in submit(RIGHT, exits=1)["error"]["message"]
    assert "refused after 2001-01-05 23:59:59" in student("assignments", "hw1").stdout
    teacher("extend", "hw1", STUDENT, "2099-01-01")
    submit(SWAPPED, exits=12)
    assert scores(teacher) == {"Student Three": 75, str(STUDENT): 0}


def test_new_terms_show_each_score_that_they_change(assign, submit, teacher, write):
    assign(LATE)
    submit(RIGHT, "--as", "Student Three", "--at", "2001-01-03", who=teacher)
    write("new.ini", "[assignment]\nname = hw1\ndue = 2001-01-01\n" + TESTS)
    assert changes(teacher.json("assign", "--dry-run", "new.ini")) == [("Student Three", 80, 100)]
    assert scores(teacher) == {"Student Three": 80}
    posted = teacher("assign", "new.ini")
    assert "Student Three 80/100 100/100" in words(posted) and "late-until" in posted.stderr
    assert reviews(teacher) == {"Student Three": ["past-deadline"]}
    assert changes(assign(LATE)) == [("Student Three", 100, 80)]
    assert "80/100 100/100" in words(teacher("extend", "hw1", "Student Three", "2001-01-03"))


def test_a_late_date_after_an_import_lowers_the_score(assign, submit, teacher, write):
    assign(LATE)
    write("class.zip", zipped({"onestudent_LATE_1001_5001_a.py": RIGHT}))
    teacher("submit", "--import", "hw1", "class.zip")
    assert reviews(teacher) == {"onestudent": ["late-on-site"]}
    dated = submit(RIGHT, "--as", "onestudent", "--at", "2001-01-04", who=teacher)
    assert dated["redated"] and changes(dated) == [("onestudent", 90, 70)]
    assert "70/100 50/100" in words(teacher("redate", dated["id"], "2001-01-06", "08:00"))
    again = teacher("submit", "--import", "hw1", "class.zip", "--at", "2001-01-01")
    assert "keeps its date" in again.stdout
    assert (scores(teacher), reviews(teacher)) == ({"onestudent": 50}, {"onestudent": []})
    assert "redate from no date to 2001-01-04" in teacher("results", dated["id"]).stdout


def test_an_import_shows_the_scores_that_it_changes(assign, teacher, write):
    def bring_in(source):
        write("class.zip", zipped({"onestudent_1001_5001_a.py": source}))
        return "submit", "--import", "hw1", "class.zip"

    assign("count = last")
    assert changes(teacher.json(*bring_in(RIGHT))) == []
    assert changes(teacher.json(*bring_in(SWAPPED), exits=12)) == [("onestudent", 100, 0)]
    assert "onestudent 0/100 40/100" in words(teacher(*bring_in(SMALL_ONLY), exits=None))
    assert "may change" in teacher(*bring_in(RIGHT + "\n"), "--no-wait").stdout


def test_a_misspelt_name_makes_no_student_for_ever(assign, submit, teacher):
    def submit_as(name, *options, exits=0):
        return submit(RIGHT, "--as", name, "--no-wait", *options, who=teacher, exits=exits)

    assign()
    for name in "Student Thr\u00e9e of a Long Name", "student1", "student2":
        submit_as(name)
    for slip in "Studnet Three of a Long Name", "student three of a long name":
        assert "did you mean 'Student Thr\u00e9e" in submit_as(slip, exits=1)["error"]["message"]
    id = submit_as("studnet1", "--new-student")["id"]
    assert changes(teacher.json("withdraw", id, "--why", "a slip")) == [("studnet1", 100, None)]
    assert len(scores(teacher)) == 3
    [action] = teacher.json("results", id)["actions"]
    assert (action["action"], action["why"], action["by"]) == ("withdraw", "a slip", str(TEACHER))
    teacher("withdraw", id, "--undo", "--why", "no slip")
    assert scores(teacher)["studnet1"] == 100


def test_a_withdrawn_assignment_is_gone_for_students_but_kept(assign, submit, student, teacher):
    assign("due = 2001-01-01\nlate-penalty = 0", TESTS + "hidden = yes\n")
    id = submit(RIGHT)["id"]
    teacher("withdraw", "--assignment", "hw1", "--why", "posted too early")
    assert student.json("assignments")["assignments"] == []
    assert "secret" not in student("results", id).stdout
    for refused in submit(RIGHT, exits=1), submit(RIGHT, "--as", "x", who=teacher, exits=1):
        assert refused["error"]["code"] == "no-such-assignment"
    assert "posted too early" in teacher("assignments", "hw1").stdout
    assert scores(teacher) == {str(STUDENT): 100}
    assert "was withdrawn" in assign()["warnings"][-1]
    submit(RIGHT, exits=0)


@pytest.mark.parametrize("name, source, attempts", [
    ("report.pdf", "%PDF-1.4\n", 0),
    ("solver.py", python_solver(pegs='"origin", "goal", "right"'), 1),
], ids=["pdf", "ambiguous"])
def test_work_that_was_not_judged_has_no_score(assign, submit, teacher, name, source, attempts):
    assign()
    submit(source, name=name)
    [grade] = teacher.json("grades", "hw1")["grades"]
    assert (grade["score"], grade["attempts"]) == (None, attempts)
    submit(SMALL_ONLY)
    assert scores(teacher) == {str(STUDENT): 40}
    assert "not-judged" in reviews(teacher)[str(STUDENT)]


def test_only_staff_learn_of_the_same_files(assign, submit, student, teacher, write):
    write("notes.txt", "from the teacher")
    assign("with = notes.txt")
    submit(RIGHT)
    write("copy/renamed.py", RIGHT)
    write("copy/notes.txt", "from the teacher")
    teacher("submit", "hw1", "copy", "--as", "Student Two")
    for name in "Student Three", "Student Four":
        submit("from the teacher", "--as", name, who=teacher, name="notes.txt")
    same = {user for user, codes in reviews(teacher).items() if "same-files" in codes}
    assert same == {str(STUDENT), "Student Two"}
    assert reviews(student) == {str(STUDENT): []}


def test_a_comment_and_a_description_reach_the_student(assign, submit, student, teacher):
    assign("description = Move the tower; use recursion.\ndescription = See #3 \x1b[2J")
    shown = student("assignments", "hw1").stdout
    assert "Move the tower; use recursion.\nSee #3" in shown and "\x1b" not in shown
    submit(RIGHT)
    teacher("comment", "hw1", STUDENT, "Name your variables.")
    assert "Name your variables." in student("grades", "hw1").stdout
    assert teacher.json("comment", "hw1", STUDENT, "--clear")["comment"] is None
    assert scores(teacher) == {str(STUDENT): 100}
