"""An assignment that asks for a function, from posting it to its grades; and the README's."""

import re

import pytest
from harness import EXERCISES, TOP, python_solver, scores

EXAMPLES = EXERCISES / "recursive-function"
HW2 = (EXAMPLES / "assignment.ini").read_text().replace("recursive-function", "hw2")


@pytest.fixture
def assign(client, write):
    return lambda text=HW2: client("assign", write("hw2.ini", text))


def test_the_readmes_examples(client):
    readme = (TOP / "README.md").read_text()
    commands = re.findall(r"^    \./run (judge .*exercises/\S+)", readme, re.MULTILINE)
    results = [client.json(*line.replace("docs/", f"{TOP}/docs/").split(), exits=None)
               for line in commands]
    assert [(each["verdict"], each["called"]["answer"], each["recursive"]) for each in results] == [
        ("optimal", "returned", True), ("optimal", "stacks", True),
        ("wrong-method", "printed", False)]


def test_students_are_told_what_to_write(client, assign):
    assign(HW2.replace("[test moves]", "answer = returned\nlabels = X,Y,Z\n[test moves]"))
    moves, recursion = client("assignments", "hw2").stdout.split("Group recursion")
    for text in ("the function hanoi(disks, source, target, spare).", 'hanoi(6, "X", "Z", "Y")',
                 "must return its moves"):
        assert text in moves
    assert "recursion" not in moves and "must be found by recursion" in recursion
    assert "stdin" not in moves.lower() and "{disks}" not in moves


def test_pages_tell_the_task_but_not_a_hidden_one(client, assign, folder):
    assign(HW2 + "[test secret]\ndisks = 3\ncall = unseen({disks})\npoints = 1\nhidden = yes\n")
    client("submit", "hw2", "--as", "student1", EXAMPLES / "right.py", exits=None)
    client("grades", "hw2", "--html", "all.html", "--feedback", "pages")
    [own] = [path.read_text() for path in (folder / "pages").glob("student1*")]
    for page in own, (folder / "all.html").read_text():
        assert "hanoi(disks, source, target, spare)" in page and "found by recursion" in page
    assert "unseen" not in own


def test_the_moves_and_the_recursion_earn_separate_points(client, assign, write):
    assign()
    swapped = python_solver(second="target, spare, source").replace("solve", "hanoi")
    for user, path in {
        "right": EXAMPLES / "right.py",
        "looping": EXAMPLES / "wrong.py",
        "misnamed": write("a.py", python_solver()),
        "swapped": write("b.py", swapped),
    }.items():
        client("submit", "hw2", "--as", user, path, exits=None)
    assert scores(client, "hw2") == {"right": 100, "looping": 70, "misnamed": 0, "swapped": 0}

    assign(re.sub("call = .*", "call = auto", HW2).replace("required", "forbidden"))
    client("rejudge", "hw2", "--apply")
    assert scores(client, "hw2") == {"right": 70, "looping": 100, "misnamed": 70, "swapped": 0}


def test_one_group_may_run_the_program_and_another_call_its_function(client, assign, write):
    assign("[assignment]\nname = hw2\n[test program]\ndisks = 2-3\npoints = 1\n"
           "[test function]\ndisks = 2-3\ncall = auto\npoints = 10\n")
    client("submit", "hw2", "--as", "both", write("a.py", python_solver()))
    client("submit", "hw2", "--as", "function", EXAMPLES / "right.py", exits=None)
    assert scores(client, "hw2") == {"both": 11, "function": 10}
