"""What the judge learns from a program's runs together, and from its source."""

import pytest
from harness import arrows, python_solver, review_codes
from solvers import c_program, judge, judge_groups, python_program

DISK_LAST = """def show(n, a, c, b):
    if n: show(n - 1, a, b, c); print(a, c, n); show(n - 1, b, c, a)
"""
FROM_ZERO = """def show(n, a, c, b):
    if n: show(n - 1, a, b, c); print(a, c); show(n - 1, b, c, a)
"""
PARITY = "solve(n) if n % 2 else solve(n, 'A', 'B', 'C')"


@pytest.mark.parametrize("groups", [
    ["disks = 1", "disks = 2", "disks = 3-6"],
    ["disks = 1", "disks = 2"],
    ["disks = 2", "disks = 6\nhidden = yes"],
    ["disks = 5", "disks = 1-2\nhidden = yes"],
    ["disks = 2\nlabels = 1,2,3", "disks = 6"],
])
def test_a_small_group_is_read_like_a_large_one(client, groups):
    result = judge_groups(client, python_program(DISK_LAST + "show(n, 1, 3, 2)"), *groups)
    assert (result["score"], result["review"]) == (len(groups), [])


def test_a_group_may_not_have_a_notation_to_itself(client):
    program = python_program(FROM_ZERO + "show(n, 0, 2, 1) if n > 1 else print(1, 3)")
    assert judge_groups(client, program, "disks = 1", "disks = 4")["score"] == 1


def test_a_hidden_group_does_not_change_a_visible_one(client):
    program = python_program(FROM_ZERO + "show(n, 0, 2, 1) if n == 9 else solve(n)")
    assert judge_groups(client, program, "disks = 1", "disks = 9\nhidden = yes")["score"] == 2


def test_a_group_with_another_input_learns_for_itself(client):
    program = python_program(FROM_ZERO + "show(n, 0, 2, 1) if sys.stdin.read() else solve(n)")
    result = judge_groups(client, program, "disks = 1", r"disks = 5" "\n" r"input = {disks}\nx")
    assert result["score"] == 2


def test_a_group_keeps_a_reading_that_alone_can_read_it(client):
    program = python_program(FROM_ZERO + "show(n, 0, 2, 1) if n > 5 else solve(n)")
    assert judge_groups(client, program, "disks = 3-4", "disks = 8")["score"] == 2


@pytest.mark.parametrize("larger", ["raise ValueError", "print('A -> B\\n' * 9)", "pass"])
def test_the_unscored_run_costs_nothing(client, larger):
    result = judge(client, python_program(f"if n < 3: solve(n)\nelse: {larger}"), "-n", "1-2")
    assert (result["verdict"], result["review"], len(result["tests"])) == ("optimal", [], 2)


@pytest.mark.parametrize("sizes", ["1-5", "1-6", "1", "5", "6"])
@pytest.mark.parametrize("opening", ["print('Cél: A -> C')", "print('Korongok: ', end='')"])
def test_a_title_and_a_prompt_in_unknown_words_are_told_apart(client, opening, sizes):
    result = judge(client, python_program(opening + "\nsolve(n)"), "-n", sizes)
    assert (result["verdict"], result["review"]) == ("optimal", [])


@pytest.mark.parametrize("sizes", ["1-5", "1-6", "1", "5"])
def test_a_title_does_not_stand_in_for_the_first_move(client, sizes):
    body = """print('Cél: A -> C')
def print(*words, show=print, calls=[]):
    calls.append(calls and show(*words))
solve(n)"""
    assert judge(client, python_program(body), "-n", sizes)["passed"] == 0


@pytest.mark.parametrize("sizes", ["1, 2, 3", "3, 5, 6", "range(1, 13)", "4, 3"])
def test_sizes_solved_in_turn_pass_with_any_size(client, sizes):
    turns = f"for size in {sizes}:\n    print('Disks:', size)\n    solve(size)\n"
    result = judge(client, python_program(turns), "-n", "1-6,13", "--any-size")
    assert (result["verdict"], review_codes(result)) == ("optimal", ["several-solutions"])
    wrong = python_program(turns + "solve(2, 'A', 'C', 'A')")
    assert judge(client, wrong, "-n", "1-6", "--any-size")["verdict"] == "illegal"


def test_a_goal_that_changes_with_the_size_is_marked(client):
    result = judge(client, python_program(PARITY), "-n", "1-4", "--to", "any")
    assert (result["verdict"], review_codes(result)) == ("optimal", ["goal-varies"])
    groups = "disks = 5\nto = any", "disks = 6\nto = any"
    assert review_codes(judge_groups(client, python_program(PARITY), *groups)) == ["goal-varies"]
    steady = python_program("solve(n, 'A', 'B', 'C')")
    assert judge(client, steady, "-n", "1-4", "--to", "any")["review"] == []


PAIRS = [(line[0], line[-1]) for line in arrows(3).splitlines()]
PRINT_PAIRS = f"for a, b in {PAIRS}:\n    print('Move from', a, 'to', b)\n"


@pytest.mark.parametrize("program", [
    ("a.py", "".join(f"print('{line}')\n" for line in arrows(2).splitlines())),
    ("a.py", f'if __name__ == "__main__":\n    print("""{arrows(3)}""")\n'),
    ("a.py", PRINT_PAIRS),
    ("a.py", "s, v, t = 'ABC'\nprint(s, v)\nprint(s, t)\nprint(v, t)\n"),
    ("a.c", "int main() {" + "".join(f'puts("{a} to {b}");' for a, b in PAIRS) + "}"),
])
def test_a_stored_answer_is_no_size_of_its_own(client, program):
    result = judge(client, program, "-n", "1-4", "--any-size")
    assert (result["verdict"], review_codes(result)) == ("fixed-size", ["stored-answer"])
    assert result["passed"] == 1 and judge(client, program, "-n", "1-4")["accepted_by"] == []


def test_an_answer_that_may_be_stored_is_marked(client):
    program = "a.py", "if int(input()) < 1:\n    exit()\n" + PRINT_PAIRS
    result = judge(client, program, "-n", "1-4", "--any-size")
    assert (result["verdict"], review_codes(result)) == ("optimal", ["stored-answer"])


@pytest.mark.parametrize("program", [
    c_program("SOLVE(3)", f"/* Output:\n{arrows(3)}*/"),
    ("a.py", python_solver(disks="2")),
    ("a.py", "for m in range(1, 8):\n    print((m & m - 1) % 3, ((m | m - 1) + 1) % 3)\n"),
])
def test_a_solver_of_fixed_size_is_not_stored(client, program):
    result = judge(client, program, "-n", "1-4", "--any-size")
    assert (result["verdict"], result["review"]) == ("optimal", [])
