"""How a failure, its line and its fix are shown, and how much of that a student is told."""

import csv
import html
import io
import json
import re
import textwrap
import zipfile
from xml.etree import ElementTree

import pytest
from harness import STAFF_GROUP, STUDENT, TEACHER, TOP, needs_root, python_solver, zipped

LEVELS = ["verdict", "hint", "line", "fix"]
HOMEWORK = """[assignment]
name = hw
fix-time = 20
{}
[test small]
disks = 1-3
points = 10
"""
SWAPPED = python_solver(second="target, spare, source")
MISSPELT = python_solver(second="spare, target, sorce")
# What each level adds about SWAPPED, in any format.
SIGNS = {
    "hint": "second recursive call",
    "line": r'[Ll]ine 6\b|"line": 6|n - 1, target, spare, source',
    "fix": r'n - 1, spare, target, source|[Oo]ne fix|"has_fix": true|that change',
}
WORKSHEET = ("Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission),"
             "Last modified (grade),Feedback comments\n"
             "Participant 7,Student One,Submitted,,10,-,-,\n")


def told(text):
    """The levels of which the text has a sign."""
    return [level for level, sign in SIGNS.items() if re.search(sign, html.unescape(text))]


def up_to(level):
    return LEVELS[1:LEVELS.index(level) + 1]


@pytest.fixture
def teacher(shared, folder):
    folder.chmod(0o777)
    return shared.client(TEACHER, [STAFF_GROUP.gr_gid])


@pytest.fixture
def student(shared):
    return shared.client(STUDENT)


@pytest.fixture
def assign(teacher, write):
    def post(level=None):
        teacher("assign", write("hw.ini", HOMEWORK.format(f"reveal = {level}" if level else "")))

    return post


@pytest.fixture
def hand_in(shared, student, write):
    """Gives the submission's id, once the search has ended."""

    def submit(source):
        id = student.json("submit", "hw", write("solver.py", source), "--no-wait")["id"]
        shared.rpc(STUDENT)("job.get", id=id, wait=True, wait_for_fix=True)
        return id

    return submit


def test_the_readme_shows_what_is_printed(client):
    readme = (TOP / "README.md").read_text()
    path, shown = re.search(r"\$ \./run judge (\S+)\n    \.\.\.\n((?:    .*\n)+)", readme).groups()
    said = client("judge", "--fix-time", 20, TOP / path, exits=12).stdout
    assert said.endswith(textwrap.dedent(shown)) and "all 8 tests pass" in shown


@needs_root
def test_a_new_level_applies_at_once_on_every_path(shared, student, teacher, assign, hand_in,
                                                   folder):
    assign("fix")
    id = hand_in(SWAPPED)
    rehearsal = student.json("judge", "--assignment", "hw", "solver.py", exits=12)["id"]
    rpc = shared.rpc(STUDENT)
    for level in [*LEVELS, None]:
        assign(level)
        student("results", id, "--html", "own.html", exits=12)
        student("grades", "hw", "--html", "grade.html")
        teacher("grades", "hw", "--feedback", "pages")
        for text in [
            student("results", id, exits=12).stdout,
            student("results", id, "--judgement", 1, exits=12).stdout,
            student("results", rehearsal, exits=12).stdout,
            json.dumps(rpc("job.get", id=id)),
            json.dumps(rpc("job.get", id=id, judgement=1)),
            json.dumps(rpc("job.get", id=rehearsal)),
            json.dumps(rpc("grade.list", assignment="hw")),
            json.dumps(rpc("submission.list")),
            student("--json", "grades", "hw").stdout,
            *(path.read_text() for path in [folder / "own.html", folder / "grade.html",
                                            *(folder / "pages").iterdir()]),
        ]:
            assert told(text) == up_to(level or "hint"), (level, text)
        assert told(json.dumps(rpc("job.list"))) == []
        assert told(teacher("results", id, exits=12).stdout) == up_to("fix")
    assert teacher.json("assignments", "hw")["stale"] == 0


@needs_root
@pytest.mark.parametrize("level", ["verdict", "hint"])
def test_handing_in_and_rehearsing_are_limited(student, assign, write, folder, terminal, level):
    assign(level)
    write("solver.py", SWAPPED)
    for text in [
        student("submit", "hw", "solver.py", exits=12).stdout,
        student("judge", "--assignment", "hw", "solver.py", "--junit", "a.xml", exits=12).stdout,
        student("judge", "--assignment", "hw", "solver.py", "--csv", exits=12).stdout,
        (folder / "a.xml").read_text(),
    ]:
        assert told(text) == up_to(level) and "illegal" in text
    replay = terminal(student, "replay", "--result", 1, "--paused")
    if level == "verdict":
        assert "shows only the verdict" in replay.ends(1)
    else:
        replay.shows("2 disks").quit()


@needs_root
def test_only_staff_are_told_the_option_that_accepts_a_count(student, teacher, assign, hand_in):
    assign("hint")
    id = hand_in("print(2 ** int(input()) - 1)\n")
    said = student("results", id, exits=13).stdout
    assert "the moves are missing" in said and "--expect" not in said
    assert "--expect '{optimum}'" in teacher("results", id, exits=13).stdout


@needs_root
def test_whoever_brings_their_own_tests_sees_all(student, assign, write):
    assign("verdict")
    arguments = "judge", "--assignment", "hw.ini", write("solver.py", SWAPPED)
    assert told(student(*arguments, exits=12).stdout) == up_to("fix")
    assert told(student(*arguments, "--student-view", exits=12).stdout) == []


@needs_root
def test_what_goes_to_a_course_site_is_limited(teacher, assign, write, folder):
    assign()
    write("moodle.zip", zipped({"Student One_7_assignsubmission_file/solver.py": SWAPPED}))
    teacher("submit", "--import", "hw", "moodle.zip", exits=12)
    for level in LEVELS:
        assign(level)
        (folder / write(f"{level}.csv", WORKSHEET)).chmod(0o666)
        teacher("grades", "hw", "--into", f"{level}.csv", "--comments", "--download", "moodle.zip",
                "--feedback-zip", "out.zip")
        with zipfile.ZipFile(folder / "out.zip") as archive:
            page = archive.read(archive.namelist()[0]).decode()
        assert told(page) == told((folder / f"{level}.csv").read_text()) == up_to(level)


@needs_root
def test_a_hint_keeps_stderr_but_not_the_line_of_a_crash(student, assign, hand_in):
    assign()
    id = hand_in(MISSPELT)
    result = student.json("results", id, exits=None)
    assert "NameError" in result["message"] and "on line" not in json.dumps(result)
    assert any("Traceback" in (test["stderr"] or "") for test in result["tests"])
    assign("line")
    assert "on line 6" in student.json("results", id, exits=None)["message"]
    assign("verdict")
    assert "sorce" not in student("--json", "results", id, exits=None).stdout


@needs_root
@pytest.mark.parametrize("source, kept", [
    (python_solver(pegs='"A", "B", "C"'), "peg"),
    (python_solver(pegs='"oak", "elm", "fir"'), "which peg each name means"),
    ("print('try --input first')", '"try --input first"'),
    ("input(); input()", "read only the number of disks"),
])
def test_advice_for_teachers_is_left_out(student, teacher, assign, hand_in, source, kept):
    assign("fix")
    id = hand_in(source)
    advice = re.compile(r"(?<!try) --(to|notation|labels|input|call)")
    assert advice.search(teacher("results", id, exits=None).stdout)
    said = student("results", id, exits=None).stdout + student("--json", "grades", "hw").stdout
    assert kept in said and not advice.search(said)


@needs_root
def test_an_option_in_the_programs_own_words_is_no_advice(student, assign, hand_in):
    assign()
    result = student.json("results", hand_in("raise ValueError('give --input')\n"), exits=None)
    assert "ValueError: give --input" in result["message"]


@needs_root
def test_what_a_compiler_says_of_a_hidden_call_is_hidden(student, teacher, write):
    teacher("assign", write("hw.ini", HOMEWORK.format("expect = {optimum}") + (
        "call = count({disks})\n[test b]\npoints = 1\nhidden = yes\ncall = secret({disks})\n")))
    write("a.c", "int count(int n) { return (1 << n) - 1; }\n"
                 "__attribute__((unavailable)) int secret(int n) { return 0; }\n")
    result = student.json("submit", "hw", "a.c")
    assert result["verdict"] == "correct" and "secret" not in json.dumps(result)
    assert "secret" in teacher.json("results", result["id"], exits=None)["compiler_output"]


@needs_root
def test_why_a_file_cannot_be_judged_is_always_told(student, assign, write):
    assign("verdict")
    assert "is a PDF" in student("submit", "hw", write("a.pdf", b"%PDF-1.4\n\0"), exits=None).stdout


def test_an_unknown_level_is_refused(client, write):
    error = client.error("assign", write("hw.ini", HOMEWORK.format("reveal = all")), exits=2)
    assert "hw.ini:4: reveal must be verdict, hint, line or fix" in error["message"]


def test_source_stays_text(client, write, folder):
    nasty = "  # </td><script>]]>\x1b[2J\u202e"
    write("a.py", SWAPPED.replace("target, spare, source)", "target, spare, source)" + nasty))
    said = client("judge", "-n", "1-3", "--fix-time", 20, "a.py", "--html", "a.html", "--junit",
                  "a.xml", exits=12).stdout
    page = (folder / "a.html").read_text()
    failure = ElementTree.parse(folder / "a.xml").find(".//failure").text
    for text in said, html.unescape(page), failure:
        assert "spare, target, source)  # </td><script>]]>" in text
        assert "\x1b" not in text and "\u202e" not in text
    assert page.count("<script>") == 1


def test_a_summary_counts_mistakes_and_names_who_is_one_fix_from_right(client, write, folder):
    sources = {"one": SWAPPED, "two": SWAPPED + "\n", "right": python_solver(),
               "crash": "print(1 // 0)"}
    client("assign", write("hw.ini", HOMEWORK.format("")))
    for name, source in sources.items():
        client("submit", "hw", "--as", name, write(f"{name}/a.py", source), exits=None)
    table = client("judge", "--assignment", "hw", "--html", "a.html", *sources, exits=None).stdout
    grades = client("grades", "hw", "--html", "b.html").stdout
    for text in table, grades:
        assert "mistakes: second-call (2), crash (1).\n" in text
        assert "\nOne small fix would make these pass: one, two.\n" in text
        assert "ZeroDivisionError on line 1" in text
    for name in "a.html", "b.html":
        page = (folder / name).read_text()
        assert page.count(">one fix<") == 2 and "One small fix would make these pass" in page
    rows = csv.DictReader(io.StringIO(client("grades", "hw", "--csv").stdout))
    assert [row["diagnosis"] for row in rows] == ["crash", "second-call", "", "second-call"]


@needs_root
@pytest.mark.parametrize("level, place", [("hint", ""), ("line", " in cell 1, line 2")])
def test_a_cell_is_told_only_with_its_line(assign, student, write, level, place):
    assign(level)
    notebook = json.dumps({"cells": [{"cell_type": "code", "source": "input()\nint(1 / 0)"}]})
    result = student.json("submit", "hw", write("work.ipynb", notebook), exits=None)
    assert result["message"] == f"ZeroDivisionError{place}: division by zero"
    assert result["diagnosis"]["cell"] == (1 if place else None)
