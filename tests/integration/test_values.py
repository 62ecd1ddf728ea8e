"""Exercises whose answer is a count, one move or a position."""

import json

import pytest
from harness import STAFF_GROUP, STUDENT, TEACHER, needs_root
from solvers import judge, judge_groups

HOMEWORK = """[assignment]
name = hw
reveal = REVEAL
fix-time = 0
expect = {optimum}
[test open]
disks = 30
points = 1
[test secret]
disks = 40
points = 1
hidden = yes
"""
COUNT = ("--expect", "{optimum}")
MOVE = ("--expect", "{disk} {source} {target}")
READS_STEP = """n, k = map(int, input().split())
k += SHIFT
p = "ABC" if n % 2 else "ACB"
disk, source, target = (k & -k).bit_length(), p[(k & k - 1) % 3], p[((k | k - 1) + 1) % 3]
print(f"With {n} disks on 3 pegs, move {k - SHIFT} takes disk {disk} from {source} to {target}")
"""


def counts(code):
    return "count.py", f"n = int(input('Disks (1-64): '))\n{code}\n"


def ask(client, program, sizes, *options):
    return judge(client, program, "-n", sizes, "--fix-time", 0, *options)


@pytest.mark.parametrize("sizes", ["1", "3", "1,2,31"])
def test_words_and_constants_do_no_harm(client, sizes):
    program = counts("print(f'{n} disks on 3 pegs take 2^n - 1 = {2 ** n - 1:,} moves')")
    result = ask(client, program, sizes, *COUNT)
    assert (result["verdict"], result["review"]) == ("correct", [])
    assert len(result["tests"]) == sizes.count(",") + 1


@pytest.mark.parametrize("sizes", ["1", "3", "1-3"])
def test_several_candidates_are_wrong(client, sizes):
    result = ask(client, counts("print(2 ** n - 1, 2 * n - 1)"), sizes, *COUNT)
    assert (result["verdict"], result["passed"]) == ("wrong-answer", 0)
    assert [entry["code"] for entry in result["review"]] == ["several-values"]


def test_candidates_that_are_equal_in_one_test_are_not_named_twice(client):
    result = ask(client, counts("print(2 ** n - 1, 2 * n - 1)"), "1-3", *COUNT)
    assert "several values change" in result["tests"][0]["message"]
    assert "both 7 and 5 change" in result["tests"][2]["message"]


def test_an_echo_is_not_the_answer(client):
    test = ask(client, counts("print(n, 'disk takes', 2 ** n)"), 1, *COUNT)["tests"][0]
    assert (test["reason"], test["expected"], test["found"]) == ("wrong-value", "1", "2")
    assert test["message"] == "Expected 1, but the answer was 2."


@pytest.mark.parametrize("formula, sizes, options, code", [
    ("2 ** n", "1-3", (), "off-by-one"),
    ("2 ** (n - 1) - 1", "1-3", (), "other-size"),
    ("(2 ** n - 1) % 2 ** 32", "3,40", (), "overflow"),
    ("2.0 ** n - 1", "3,64", (), "rounding"),
    ("7", "1-3", (), "same-answer"),
    ("2 ** n - 1", "3,12", ("--pegs", 4), "other-puzzle"),
])
def test_a_wrong_value_is_explained(client, formula, sizes, options, code):
    result = ask(client, counts(f"print({formula})"), sizes, *COUNT, *options)
    assert (result["reason"], result["diagnosis"]["code"]) == ("wrong-value", code)


def test_one_move(client):
    right = ask(client, ("k.py", READS_STEP.replace("SHIFT", "0")), 4, "--step", 10, *MOVE)
    assert right["verdict"] == "correct"
    assert (right["tests"][0]["step"], right["tests"][0]["found"]) == ("10", "2 B A")
    late = ask(client, ("k.py", READS_STEP.replace("SHIFT", "1")), 4, "--step", "3,10", *MOVE)
    assert (late["passed"], late["diagnosis"]["code"]) == (0, "other-step")


def test_exact_shows_the_first_difference(client):
    program = "count.py", "print('Moves:', 2 ** int(input()) - 1)\n"
    result = ask(client, program, 3, "--exact", "--expect", "Moves = {optimum}")
    assert result["reason"] == "wrong-format"
    assert "should be `Moves = 7`, but it is `Moves: 7`" in result["message"]


@pytest.mark.parametrize("code, verdict", [
    ("print(2 ** n - 1)\nexit(3)", "correct"),
    ("print(2 ** n)\nexit(3)", "wrong-answer"),
    ("print(2 ** n - 1)\n1 / 0", "crashed"),
    ("while True: print(2 ** n - 1)", "output-limit"),
])
def test_endings_count_as_for_moves(client, code, verdict):
    assert ask(client, counts(code), "2,3", *COUNT)["verdict"] == verdict


def test_the_views_show_the_step_and_the_values(client, write, folder):
    program = write("k.py", READS_STEP.replace("SHIFT", "1"))
    page, junit = folder / "page.html", folder / "junit.xml"
    text = client("judge", program, "-n", 4, "--step", 10, *MOVE, "--fix-time", 0,
                  "--html", page, "--junit", junit, exits=15).stdout
    assert text.splitlines()[2].split()[:5] == ["DISKS", "STEP", "VERDICT", "ANSWER", "EXPECTED"]
    for shown in text, page.read_text(), junit.read_text():
        assert "step 10" in shown and "Expected 2 B A, but the answer was 1 C A." in shown
    assert "Legal moves" not in page.read_text()


def test_a_group_of_values_earns_its_points(client):
    result = judge_groups(client, counts("print((2 ** n - 1) % 2 ** 32)"),
                          "disks = 2,31\nexpect = {optimum}", "disks = 40\nexpect = {optimum}")
    assert [group["score"] for group in result["groups"]] == [1, 0]


@needs_root
@pytest.mark.parametrize("reveal", ["verdict", "hint"])
def test_a_student_sees_no_answer_that_is_withheld(shared, folder, write, reveal):
    folder.chmod(0o777)
    teacher, student = shared.client(TEACHER, [STAFF_GROUP.gr_gid]), shared.client(STUDENT)
    teacher("assign", write("hw.ini", HOMEWORK.replace("REVEAL", reveal)))
    task = student("assignments", "hw").stdout
    assert "the fewest moves" in task and "print the moves" not in task
    task += json.dumps(student.json("assignments", "hw"))
    assert str(2 ** 30 - 1) not in task and str(2 ** 40 - 1) not in task
    result = json.dumps(student.json("submit", "hw", write("a.py", "print(0)\n"), exits=15))
    assert str(2 ** 40 - 1) not in result
    assert (str(2 ** 30 - 1) in result) == (reveal == "hint")
    teacher("rejudge", "hw")
    assert teacher.json("grades", "hw")["grades"][0]["score"] == 0
