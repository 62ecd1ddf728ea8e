"""The review list: why a person should look, and each place where it shows."""

import csv
import html
import io

import pytest
from harness import arrows, python_solver, review_codes, zipped
from solvers import judge, python_program

ASSIGNMENT = """[assignment]
name = hw
description = Move the <b>tower</b>.
[test small]
disks = 1-3
points = 6
[test large]
disks = 5
hidden = yes
points = 4
"""
PDF = b"%PDF-1.4\n\x00\x01\x02"
TO_B = python_solver(pegs='"A", "B", "C"')
MISCOUNTS = python_program("solve(n)\nif n == 5: print('Total moves: 32')")
CLASS = {
    "clean/a.py": python_solver() + "# my own\n",
    "copy1/a.py": python_solver(),
    "copy2/other name.py": python_solver(),
    "middle/a.py": TO_B,
    "miscounts/a.py": MISCOUNTS[1],
    "pdf/answer.pdf": PDF,
}
MARKED = {"copy1": "same-files", "copy2": "same-files", "middle": "other-option",
          "miscounts": "wrong-total", "pdf": "not-judged"}
COUNTED = "".join(f"Move disk {i} from {move[0]} to {move[-1]}\n"
                  for i, move in enumerate(arrows(3).splitlines(), 1))


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


@pytest.mark.parametrize("text, expected, exits", [
    (arrows(3), [], 0),
    (arrows(3) + "Total moves: 8\n", ["wrong-total"], 0),
    (COUNTED, ["odd-disks"], 0),
    (arrows(3) * 2, ["several-solutions"], 0),
])
def test_a_doubt_about_a_text_is_in_its_review_and_shown_once(hanoi, text, expected, exits):
    report = hanoi.json("check", "-n", 3, stdin=text, exits=exits)
    assert review_codes(report) == expected
    shown = hanoi("check", "-n", 3, stdin=text, exits=exits).stdout
    for entry in report["review"]:
        assert shown.count(entry["message"]) == 1 and entry["message"] in report["notes"]


def test_a_checker_passes_the_review_on(hanoi, write):
    files = write("in", "3\n"), write("out", arrows(3) + "Total moves: 8\n"), write("ans", "")
    assert "review (wrong-total): Line 8" in hanoi("checker", "testlib", *files).stderr


def test_a_result_gathers_the_reviews_of_its_tests(client):
    result = judge(client, MISCOUNTS, "-n", "4-6")
    assert (result["verdict"], review_codes(result)) == ("optimal", ["wrong-total"])
    assert [review_codes(test) for test in result["tests"]] == [[], ["wrong-total"], []]
    assert client("results", result["id"]).stdout.count("review: Line 32 says") == 1


def test_output_that_could_be_read_in_two_ways_is_not_judged(client):
    result = judge(client, ("solver.py", python_solver(pegs='"oak", "elm", "fir"')), "-n", "2-3")
    assert result["tests"][0]["reason"] == "ambiguous"
    assert review_codes(result) == ["not-judged", "other-option"]


def test_a_hidden_group_leaves_no_trace_in_a_review(client, write):
    arguments = "judge", "--assignment", write("hw.ini", ASSIGNMENT), write(*MISCOUNTS)
    assert review_codes(client.json(*arguments)) == []
    result = client.json(*arguments, "--hidden")
    assert [review_codes(group) for group in result["groups"]] == [[], ["wrong-total"]]


def test_judge_marks_each_copy_and_whatever_it_could_not_judge(client, write, folder):
    paths = [write(name, text).partition("/")[0] for name, text in CLASS.items()]
    arguments = "judge", "-n", "3,5", *paths, write("broken.zip", zipped({"a.py": "x"})[:40])
    expected = {"clean": "", **MARKED, "broken.zip": "not-judged"}
    results = client.json_lines(*arguments, "--html", "all.html", exits=1)
    assert {each["path"]: " ".join(review_codes(each)) for each in results} == expected
    assert "copy2" in results[1]["review"][0]["message"]
    table = rows(client(*arguments, "--csv", exits=1).stdout)
    assert {row["path"]: row["review"] for row in table} == expected
    assert "It would pass with --to any." in client(*arguments, exits=1).stdout
    assert "It would pass with --to any." in (folder / "all.html").read_text()


@pytest.fixture
def teacher(client, write):
    client("assign", write("hw.ini", ASSIGNMENT))
    client("submit", "hw", "--import", write("class.zip", zipped(CLASS)), exits=None)
    return client


def test_grades_marks_students_and_review_lists_only_those(teacher):
    table = teacher("grades", "hw").stdout
    lines = {line.split()[0]: line for line in table.splitlines() if line}
    assert all(code in lines[user] for user, code in MARKED.items())
    assert "5 grades are marked for review" in table

    reasons = teacher("grades", "hw", "--review").stdout
    listed = [line.split(None, 2) for line in reasons.splitlines()]
    assert {user: code for user, code, _ in listed[1:]} == MARKED
    assert ["middle", "other-option", "It would pass the group 'small' with --to any."] in listed
    grades = teacher.json("grades", "hw", "--review")["grades"]
    assert [grade["user"] for grade in grades] == list(MARKED)
    clean = teacher("grades", "hw", "clean", "--review")
    assert (clean.stdout, clean.stderr) == ("", "No grade is marked for review.\n")


def test_the_csv_keeps_its_columns_and_gains_the_review_and_each_groups_points(teacher):
    teacher("comment", "hw", "pdf", "=Please hand in the program")
    text = teacher("grades", "hw", "--csv").stdout
    assert text.splitlines()[0] == (
        "user,score,possible,verdict,attempts,submission,received,penalty,site_id,late,diagnosis,"
        "override,comment,review,review_message,test:small,test:large")
    table = {row["user"]: row for row in rows(text)}
    assert {user: row["review"] for user, row in table.items()} == {"clean": "", **MARKED}
    points = {user: (row["score"], row["test:small"], row["test:large"])
              for user, row in table.items()}
    assert (points["clean"], points["middle"]) == (("10", "6", "4"), ("0", "0", "0"))
    assert points["pdf"] == ("", "", "")
    assert table["pdf"]["comment"] == "'=Please hand in the program"


def test_pages_show_the_review_to_staff_and_name_no_other_student(teacher, folder):
    teacher("comment", "hw", "copy1", "See <i>me</i>")
    teacher("grades", "hw", "--html", "class.html", "--feedback", "pages")
    page = (folder / "class.html").read_text()
    assert all(f"<code>{code}</code>" in page for code in MARKED.values())
    own = next((folder / "pages").glob("copy1*")).read_text()
    assert "copy2" not in own and "same-files" not in own
    for text in page, own:
        for said in "Move the <b>tower</b>.", "See <i>me</i>":
            assert said in html.unescape(text) and said not in text
