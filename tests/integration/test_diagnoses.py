"""What the judge says of a wrong program without trying a fix: the cause, the line, the output."""

import pytest

from solvers import judge

PYTHON = """\
def hanoi(n, source, target, spare):
    if n == 1:
        print("Move disk 1 from", source, "to", target)
        return
    hanoi(n - 1, source, spare, target)
    print("Move disk", n, "from", source, "to", target)
    hanoi(n - 1, spare, target, source)
hanoi(int(input()), "A", "C", "B")
"""

C = """\
#include <stdio.h>
void hanoi(int n, int from, int to, int via) {
    if (n == 0) return;
    hanoi(n - 1, from, via, to);
    printf("%d -> %d\\n", from, to);
    hanoi(n - 1, via, to, from);
}
int main(void) {
    int n = 0;
    scanf("%d", &n);
    hanoi(n, 1, 3, 2);
}
"""

LOOP = """\
n = int(input())
pegs = {"A": list(range(n, 0, -1)), "B": [], "C": []}
order = ("AC", "AB", "BC") if n % 2 else ("AB", "AC", "BC")
for step in range(2**n - 1):
    x, y = order[step % 3]
    if not pegs[x] or pegs[y] and pegs[y][-1] < pegs[x][-1]:
        x, y = y, x
    pegs[y].append(pegs[x].pop())
    print(x, "->", y)
"""

ADJACENT = """\
def carry(n, a, c):
    if n:
        carry(n - 1, a, c); print(a, "-> B"); carry(n - 1, c, a); print("B ->", c)
        carry(n - 1, a, c)
carry(int(input()), "A", "C")
"""

BOARDS = """\
def carry(n, a, b, c):
    if n == 1:
        c.append(a.pop())
        return
    carry(n - 1, a, c, b)
    c.append(a.pop())
    print(pegs)
    carry(n - 1, b, a, c)
pegs = [[4, 3, 2, 1], [], []]
print(pegs)
carry(4, *pegs)
print(pegs)
"""

SECOND_CALL = ("spare, target, source", "target, spare, source")
THE_MOVE = '    print("Move disk", n, "from", source, "to", target)\n'
LAST_CALL = "    hanoi(n - 1, spare, target, source)\n"


def changed(source, old, new):
    assert old in source
    return source.replace(old, new)


def run(client, source, *options, name=None):
    name = name or ("hanoi.c" if "#include" in source else "hanoi.py")
    return judge(client, (name, source), "-n", "1-4", *options)


def cause(result):
    return result["diagnosis"] and (result["diagnosis"]["code"], result["diagnosis"]["line"])


@pytest.mark.parametrize("source, old, new, code, line", [
    (PYTHON, *SECOND_CALL, "second-call", 7),
    (PYTHON, "source, spare, target", "source, target, spare", "first-call", 5),
    (PYTHON, 'n, "from", source', 'n, "from", spare', "printed-pegs", 6),
    (PYTHON, '1 from", source', '1 from", spare', "base-case", 3),
    (PYTHON, "        return\n", "", "base-case", 2),
    (PYTHON, "n - 1, spare", "n, spare", "same-size", 7),
    (PYTHON, LAST_CALL, "", "missing-call", 5),
    (PYTHON, THE_MOVE + LAST_CALL, LAST_CALL + THE_MOVE, "misplaced-move", 7),
    (PYTHON, "int(input())", "int(input()) // 0", "crash", 8),
    (PYTHON, "n == 1:", "n == 1", "does-not-compile", 2),
    (C, "&n", "n", "compiler-warning", 10),
    (C, '"%d", &n', '"d", &n', "compiler-warning", 10),
    (C, "n == 0", "n = 0", "compiler-warning", 3),
    (C, "n - 1, from", "n--, from", "same-size", 4),
    (C, "    if (n == 0) return;\n", "", "base-case", 2),
    (C, "int n = 0;", "int n = *(int *)0;", "crash", 9),
    (C, "via, to, from", "via, to, form", "does-not-compile", 6),
    (LOOP, "if n % 2", "if True", "parity", None),
], ids=lambda value: None if "\n" not in str(value) else "")
def test_one_mistake_gets_its_cause_and_line(client, source, old, new, code, line):
    assert cause(run(client, changed(source, old, new))) == (code, line)


@pytest.mark.parametrize("source, code, line", [
    (ADJACENT, "other-puzzle", None),
    (BOARDS, "base-case", 2),
    ("def f(n, a, b, c):\n    pass\nf(int(input()), 1, 2, 3)\n", "empty-solver", 1),
    ("print('Moves:', 2 ** int(input()) - 1)\n", "count-only", None),
    ("input()\nprint('Solved!')\n", "shows-no-moves", None),
], ids=["adjacent", "boards", "empty", "count", "no-moves"])
def test_a_program_that_does_something_else(client, source, code, line):
    assert cause(run(client, source)) == (code, line)


def test_the_usual_puzzle_is_another_puzzle_under_other_rules(client):
    assert cause(run(client, PYTHON, "--allow", "cyclic")) == ("other-puzzle", None)


def test_a_crash_is_named_by_its_exception_with_the_source_around_it(client):
    result = run(client, changed(PYTHON, "target, source)", "target, sorce)"), name="my work.py")
    assert result["message"] == "NameError on line 7: `sorce` is not defined"
    assert result["diagnosis"]["file"] == result["source"]["file"] == "my work.py"
    assert result["source"]["first_line"] == 4 and len(result["source"]["lines"]) == 5
    assert result["source"]["lines"][3] == "    hanoi(n - 1, spare, target, sorce)"


def test_a_crash_in_a_library_is_at_the_students_own_line(client):
    result = run(client, "import json\n\njson.loads(input() + '}')\n")
    assert cause(result) == ("crash", 3) and "JSONDecodeError on line 3: " in result["message"]
    result = run(client, changed(C, "int n = 0;", "int n = puts((char *)1);"))
    assert result["message"].startswith("Segmentation fault on line 9: ")
    assert result["tests"][0]["stderr"] is None


def test_a_crash_in_a_header_is_at_the_students_own_line(client):
    source = "#include <vector>\nint main() {\n    return std::vector<int>().at(1);\n}\n"
    result = run(client, source, "--call", "no", name="a.cpp")
    assert result["message"].startswith("std::out_of_range on line 3: ")


def test_a_renamed_file_keeps_the_name_that_was_handed_in(client):
    result = run(client, changed(C, "n == 0", "m == 0"), name="work.txt")
    assert (result["diagnosis"]["file"], result["diagnosis"]["line"]) == ("work.txt", 3)


def test_the_expected_move_is_in_the_programs_own_notation(client):
    output = run(client, changed(C, "via, to, from", "to, via, from"))["tests"][1]["output"]
    assert output == {"first_line": 1, "lines": ["1 -> 2", "1 -> 3", "3 -> 2"], "line": 3,
                      "printed": "3 -> 2", "expected": "2 -> 3"}


def test_output_is_bounded_and_safe_to_print(client):
    result = run(client, "for _ in range(50):\n    print('\\x1b]0;\\0' + 'x' * 999)\n")
    lines = result["tests"][0]["output"]["lines"]
    assert 0 < len(lines) <= 7
    assert all(line.isprintable() and len(line.encode()) < 200 for line in lines)


def test_no_output_is_said_in_plain_words(client):
    result = run(client, "input()\n")
    assert (result["message"], result["tests"][0]["output"]) == (
        "Your program printed nothing.", None)


def test_what_the_source_contradicts_is_not_said(client):
    loop = "for _ in range(2 ** int(input()) - 1):\n    print('A -> C')\n"
    assert cause(run(client, loop)) is None
    assert cause(run(client, changed(C, '\\n", from, to', '\\n", 1, 3'))) == ("printed-pegs", 5)
    early = changed(PYTHON, LAST_CALL, "    return\n" + LAST_CALL)
    assert cause(run(client, early)) is None


def test_a_fixed_size_does_not_hide_the_real_bug(client):
    fixed = changed(PYTHON, "int(input())", "4")
    assert cause(run(client, changed(fixed, *SECOND_CALL))) == ("second-call", 7)
    assert cause(run(client, fixed + "print('Move disk 4 from A to C')\n")) is None


def test_any_goal_does_not_lose_the_diagnosis(client):
    result = run(client, changed(C, '\\n", from, to', '\\n", from, via'), "--to", "any")
    assert cause(result) == ("printed-pegs", 5)


def test_no_note_excuses_what_the_program_then_fails_for(client):
    result = run(client, changed(PYTHON, "        return\n", "        return input()\n"))
    assert (result["verdict"], result["passed"]) == ("crashed", 1)
    assert not any(test["notes"] for test in result["tests"])


def test_one_move_again_and_again_is_not_blamed_on_calls_that_were_not_found(client):
    solver = """
def NAME(n, a, b, c):
    if n:
        NAME(n - 1, a, c, b)
        print("A -> C")
        NAME(n - 1, b, a, c)
"""
    source = solver.replace("NAME", "one") + solver.replace("NAME", "two")
    result = judge(client, ("a.py", source + "one(int(input()), 'A', 'B', 'C')\n"), "-n", "1-4")
    assert (result["verdict"], result["diagnosis"]) == ("illegal", None)
