"""--total and --exact for moves, and the advice to a program that prints only the count."""

import subprocess

import pytest
from harness import arrows
from solvers import judge, python_program, save

EXACT = ("--exact", "--notation", "arrows")
COUNT = "2 ** n - 1"
FUNCTION = """
def hanoi(n, source, target, spare):
    if n:
        hanoi(n - 1, source, spare, target)
        print(source, ARROW, target)
        hanoi(n - 1, spare, target, source)
"""


def outcome(result):
    return result["reason"] or result["verdict"]


@pytest.mark.parametrize("body, options, expected", [
    (f"print('Enter n: ', end=''); print({COUNT}); solve(n)", ("--total", "first"), "optimal"),
    (f"solve(n); print({COUNT})", ("--total", "last", *EXACT), "optimal"),
    ("solve(3); print(7)", ("--total", "last", "--any-size", *EXACT), "optimal"),
    ("print(n); solve(n)", ("--total", "first"), "wrong-total"),
    ("solve(n); print('Moves:', 2 ** n)", ("--total", "last"), "wrong-total"),
    ("print('Enter n:'); solve(n)", EXACT, "wrong-format"),
])
def test_a_program_is_held_to_the_total_and_the_format(client, body, options, expected):
    result = judge(client, python_program(body), "-n", "1-4", *options)
    assert outcome(result) == expected
    assert expected == "optimal" or result["verdict"] == "wrong-answer"
    assert (result["diagnosis"], result["fix"], result["accepted_by"]) == (None, None, [])


@pytest.mark.parametrize("arrow, expected", [("'->'", "optimal"), ("'=>'", "wrong-format")])
def test_a_function_must_print_the_exact_format(client, arrow, expected):
    program = "solver.py", FUNCTION.replace("ARROW", arrow)
    assert outcome(judge(client, program, "-n", "1-3", "--call", "auto", *EXACT)) == expected


def test_any_shortest_solution_is_exact(client):
    for spare in "BC":
        text = f"A -> {spare}\r\nA -> D\r\n{spare} -> D\r\n"
        report = client.json("check", "-n", "2", "--pegs", "4", *EXACT, stdin=text)
        assert report["verdict"] == "optimal"


def test_check_shows_the_first_difference(client):
    report = client.json("check", "-n", "2", *EXACT, stdin="A -> B\nA ->C\nB -> C\n", exits=15)
    assert report["at"]["line"] == 2
    assert 'line 2, column 5: expected " ", but got "C"' in report["message"]


@pytest.mark.parametrize("output, exits", [
    ("7\n" + arrows(3), 0), ("8\n" + arrows(3), 1), ("Total: 7\n" + arrows(3), 2)])
def test_the_static_checker_takes_both(programs, folder, write, output, exits):
    write("in", "3\n"), write("out", output)
    command = [programs / "hanoi-checker", "testlib", "--total", "first", *EXACT, "in", "out", "in"]
    assert subprocess.run(command, cwd=folder, capture_output=True).returncode == exits


@pytest.mark.parametrize("options, cause", [
    (("--total", "last", "--lenient"), "however its program prints"),
    ((*EXACT, "--answer", "returned"), "the moves are not printed"),
    (("--exact",), "needs a notation"),
])
def test_contradictions_are_refused(client, options, cause):
    name = save(client, python_program("solve(n)"))
    assert cause in client.error("judge", name, *options, exits=2)["message"]


@pytest.mark.parametrize("body, options, accepted_by", [
    (f"print('The least number of moves that you need is', {COUNT})", (), ["expect"]),
    (f"print({COUNT}, 'or', 2 ** n, 'moves')", (), []),
    (f"print(n, {COUNT})", (), ["expect"]),
    (f"print({COUNT})", ("--total", "first"), []),
])
def test_expect_is_advised_only_if_it_would_pass(client, body, options, accepted_by):
    program = "count.py", f"n = int(input())\n{body}\n"
    result = judge(client, program, "-n", "1,4,5", *options)
    assert (result["verdict"], result["diagnosis"]["code"]) == ("unreadable", "count-only")
    assert result["accepted_by"] == accepted_by
    assert any("--expect '{optimum}'" in note for note in result["notes"]) == bool(accepted_by)
