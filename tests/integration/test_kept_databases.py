"""Every release's database, as keep_database.py wrote it, must open with all that it holds."""

import csv

import pytest
from faults import KEPT_DATABASES, assert_sound, history, query, restore
from harness import Daemon, solution
from keep_database import ANSWER, ONE, TEACHER, TWO


@pytest.fixture(params=KEPT_DATABASES, ids=lambda kept: kept.name)
def daemon(request, programs, folder):
    daemon = Daemon(programs, folder / "daemon")
    database = restore(daemon, request.param)
    assert query(database, "SELECT count(*) FROM jobs WHERE state = 'queued'") == [(1,)]
    yield daemon.start()
    daemon.stop()
    assert_sound(database)


def fields(row, *names):
    return tuple(row[name] for name in names)


def test_this_release_has_kept_a_database_with_rows_in_every_table(hanoi, start_daemon):
    version = hanoi("--version").stdout.split()[-1]
    [kept] = [each for each in KEPT_DATABASES if each.name == f"{version}.db.gz"]
    daemon = start_daemon()
    daemon.stop()
    database = restore(daemon, kept)
    tables = query(database, "SELECT name FROM sqlite_master WHERE type = 'table'")
    empty = {name for name, in tables if not query(database, f"SELECT 1 FROM {name}")}
    assert empty <= {"dropped_moves", "fix_searches"}  # these list only work that is under way


def test_sessions_go_on_from_where_they_were(daemon, client):
    long, moves = ["-s", f"{ONE}/long"], 2**17 - 1 - 1000
    status = client.json("status", *long, exits=11)
    assert fields(status, "disks", "moves", "undos", "first_wasted") == (18, moves, 1000, 1)
    packed = bytes(ord(a) - 65 << 4 | ord(b) - 65 for _, a, b in solution(17))
    assert history(daemon.rpc(), f"{ONE}/long") == packed[:moves]
    assert client.json("share", *long)["shares"] == [
        {"user": str(TWO), "access": "play"}, {"user": str(TEACHER), "access": "watch"}]
    assert client.json("undo", moves, *long)["position"] == "A" * 18

    searched = ["-s", f"{ONE}/searched"]
    status = client.json("status", *searched, exits=11)
    assert fields(status, "position", "optimum", "remaining", "rejected", "hints") == (
        "BCAAA", "13", "11", 1, 1)
    client("move", client.json("hint", *searched)["hint"]["move"], *searched)
    assert client.json("status", *searched, exits=11)["remaining"] == "10"


def test_results_and_files_are_as_they_were(client, folder):
    practice = client.json("results", 1)
    assert practice["path"] == "right.py" and [t["moves"] for t in practice["tests"]] == [3, 7]
    rejudged = client.json("results", 2, exits=12)
    assert [fields(each, "by", "adjustments", "score") for each in rejudged["history"]] == [
        (str(ONE), None, 0), (str(TEACHER), {"time-limit": "9"}, 0)]
    client("results", 3, "--files", "out")
    assert (folder / "out" / "answer.py").read_text() == ANSWER


def test_grades_hold_and_queued_work_is_judged(client):
    terms = client.json("assignments", "hw1")
    assert fields(terms, "title", "due", "attempts", "with") == (
        "Türme", 4072161659, 5, ["driver.py"])
    assert [group["hidden"] for group in terms["groups"]] == [False, True]
    grades = {row["user"]: row for row in client.json("grades", "hw1", "--wait")["grades"]}
    assert {user: row["score"] for user, row in grades.items()} == {
        str(ONE): 100, str(TWO): 12.5, "Student Three": 80, "fourstudent": 90, "Student Five": 100}
    assert fields(grades[str(ONE)], "attempts", "extension") == (2, 4073630459)
    assert grades[str(TWO)]["override"]["why"] == "right but for a swap"
    assert grades["fourstudent"]["site_id"] == "1004"


def test_old_results_have_a_review_and_each_groups_points(client):
    result = client.json("results", 3)
    assert all(each["review"] == [] for each in result["tests"] + result["groups"])
    rows = csv.DictReader(client("grades", "hw1", "--csv").stdout.splitlines())
    [row] = [row for row in rows if row["user"] == str(ONE)]
    assert sum(float(row[key]) for key in row if key.startswith("test:")) == 100


def test_a_personal_start_is_still_the_same(client):
    """The submission prints a stored answer, which fits no other start."""
    assert fields(client.json("rejudge", "hw2"), "submissions", "failed", "students") == (1, 0, [])
    assert [row["score"] for row in client.json("grades", "hw2")["grades"]] == [10]


def test_old_files_are_known_again(client, write):
    write("again.py", ANSWER)
    client("submit", "hw1", "again.py", "--as", "Someone New")
    [grade] = client.json("grades", "hw1", "Someone New")["grades"]
    [reason] = grade["review"]
    assert reason["code"] == "same-files" and "Student Three" in reason["message"]


@pytest.mark.parametrize("daemon", KEPT_DATABASES[1:], ids=lambda kept: kept.name, indirect=True)
def test_corrections_fixes_values_and_labs_hold(client):
    assert [row["score"] for row in client.json("grades", "hw3")["grades"]] == [5]
    assert fields(client.json("rejudge", "hw3"), "failed", "students") == (0, [])
    late, wrong = client.json("grades", "hw4")["grades"]
    assert fields(late, "score", "late") == (9, True)
    assert fields(wrong, "score", "attempts", "has_fix") == (0, 1, True)
    [edit] = client.json("results", wrong["submission"], exits=12)["fix"]["edits"]
    assert "spare, target, source" in edit["after"]
    [grade] = client.json("grades", "lab1")["grades"]
    assert fields(grade["puzzles"][0]["finish"], "moves", "hints", "score") == (4, 1, 1)
    status = client.json("status", "-s", f"{TWO}/lab1-classic", exits=11)
    assert (status["moves"], status["lab"]["place"]) == (1, 2)
