"""All of a group's tests in one run: --cases."""

import pytest

from solvers import judge, judge_groups

PRELUDE = """\
import sys
def solve(n, a="A", b="B", c="C"):
    if n == 0:
        return
    solve(n - 1, a, c, b)
    print(a, "->", c)
    solve(n - 1, b, a, c)
"""
EACH = "for i, n in enumerate(map(int, sys.stdin), 1):\n    "
COUNTED = "for i in range(1, int(input()) + 1):\n    n = int(input())\n    "
UNTIL = "while n := int(input()):\n    "
VALUE = ("--expect", "{optimum}")


def run(client, source, cases, *options):
    return judge(client, ("main.py", PRELUDE + source + "\n"), "-n", "2-4", "--cases", cases,
                 *options)


def outcome(result):
    return result["verdict"], result["reason"], result["passed"]


@pytest.mark.parametrize("source, cases", [
    ('assert sys.stdin.read() == "3\\n2\\n3\\n4\\n" and len(sys.argv) == 1\n'
     'print(3, 7, 15, sep="\\n")', "count"),
    (COUNTED + 'print(f"Case #{i}: {2**n - 1}\\n")', "count"),
    (COUNTED + 'print(f"Case {i}:\\n{n} disks take {2**n - 1} moves")', "count"),
    (EACH + 'print(f"{i}. {2**n - 1}")', "eof"),
    (EACH + 'print(2**n - 1, end=" ")', "eof"),
    ('print("Hanoi")\nwhile n := int(input("Disks? ")):\n    print(2**n - 1)\nprint("Bye")',
     "until 0"),
    ("while True:\n    print(2**int(input()) - 1)", "eof"),
])
def test_values_are_found_however_they_are_laid_out(client, source, cases):
    assert outcome(run(client, source, cases, *VALUE)) == ("correct", None, 3)


@pytest.mark.parametrize("source, cases, options", [
    (EACH + "solve(n)", "eof", ()),
    (COUNTED + 'print(f"Case {i}:"); solve(n); print()', "count", ()),
    (UNTIL + "print(2**n - 1); solve(n)", "until 0",
     ("--total", "first", "--exact", "--notation", "{from} -> {to}")),
    (UNTIL + "solve(n); print(2**n - 1)", "until 0", ("--total", "last")),
])
def test_solutions_follow_one_another(client, source, cases, options):
    result = run(client, source, cases, *options)
    assert outcome(result) == ("optimal", None, 3)
    assert [test["moves"] for test in result["tests"]] == [3, 7, 15]
    assert result["review"] == [] and result["recursive"] is True


@pytest.mark.parametrize("answer, options", [
    ("print(2**n - 1)", VALUE), ('print("Total:", 2**n - 1); solve(n)', ())])
@pytest.mark.parametrize("source, cases, reason, passed, case", [
    ("n = int(input())\nANSWER", "eof", "missing-case", 1, 2),
    (EACH + "if n != 4: ANSWER", "eof", "missing-case", 2, 3),
    (EACH + "ANSWER", "until 0", "extra-case", 2, 3),
    (EACH + "ANSWER\nANSWER", "eof", "extra-case", 2, 3),
])
def test_an_answer_too_few_or_too_many_fails(client, answer, options, source, cases, reason,
                                             passed, case):
    result = run(client, source.replace("ANSWER", answer), cases, *options)
    assert outcome(result) == ("wrong-answer", reason, passed)
    assert result["message"].startswith(f"Case {case} of 3: ")
    assert result["diagnosis"] is None


def test_a_total_that_is_not_reset_fails_from_the_second_case(client):
    result = run(client, "t = 0\n" + EACH + "t += 2**n - 1; print(t)", "eof", *VALUE)
    assert outcome(result) == ("wrong-answer", "wrong-value", 1)
    assert result["message"].startswith("Case 2 of 3: ")


def test_a_long_answer_is_not_judged_by_a_run_of_its_own(client):
    source = EACH + 'solve(n) if i == 1 else solve(n, "A", "C", "B")'
    result = judge(client, ("main.py", PRELUDE + source), "-n", "3,14", "--cases", "eof")
    assert outcome(result) == ("unfinished", "wrong-peg", 1)


@pytest.mark.parametrize("line, template, verdict", [
    ("Case #{i}: {v}", "Case #{case}: {optimum}", "correct"),
    ("Case #{i - 1}: {v}", "Case #{case}: {optimum}", "wrong-answer"),
    ("{v}\\n", "{optimum}", "wrong-answer"),
    ("{v}\\n", "{optimum}\\n\\n", "correct"),
    ("{v}", "{optimum}\\n\\n", "wrong-answer"),
])
def test_exact_holds_between_the_cases_too(client, line, template, verdict):
    source = COUNTED + f'v = 2**n - 1; print(f"{line}")'
    assert run(client, source, "count", "--exact", "--expect", template)["verdict"] == verdict


def test_exact_values_may_not_share_a_line(client):
    result = run(client, EACH + 'print(2**n - 1, end=" ")', "eof", "--exact", *VALUE)
    assert (result["verdict"], result["reason"]) == ("wrong-answer", "wrong-format")


@pytest.mark.parametrize("line, end, options, expected", [
    ("2**n - 1", "\\n\\n", (), ("correct", None, 3)),
    ("2**n - 1", " ", (), ("correct", None, 3)),
    ("2**n - 1", "\\n", ("--exact",), ("correct", None, 3)),
    ("2**n - 1", "\\n\\n", ("--exact",), ("wrong-answer", "wrong-format", 1)),
    ("2**n - 1 + (n == 3)", "\\n", (), ("wrong-answer", "wrong-value", 2)),
])
def test_the_teachers_output_is_divided_too(client, write, line, end, options, expected):
    source = COUNTED + 'print(f"Case {i}:\\nMoves", %s, end="%s")\n'
    teacher = write("teacher.py", source % ("2**n - 1", "\\n"))
    result = run(client, source % (line, end), "count", "--expect-from", teacher, *options)
    assert outcome(result) == expected


def test_a_crash_is_laid_to_its_case_though_nothing_was_flushed(client):
    source = """#include <stdio.h>
#include <stdlib.h>
int main(void) {
    for (int n; scanf("%d", &n) == 1; printf("%d\\n", (1 << n) - 1))
        if (n == 3) abort();
}"""
    result = judge(client, ("main.c", source), "-n", "1-4", "--cases", "eof", *VALUE)
    assert outcome(result) == ("crashed", "signal", 2)
    assert result["message"].startswith("Case 3 of 4: ")
    assert [test["skipped"] for test in result["tests"]] == [False, False, False, True]


def test_a_mistake_is_fixed(client):
    source = PRELUDE.replace("n == 0", "n == 1") + COUNTED + "solve(n)\n"
    result = judge(client, ("main.py", source), "-n", "1-4", "--cases", "count", "--fix-time", 30)
    assert result["message"] == "Case 1 of 4: Your program printed nothing for this case."
    assert [edit["after"] for edit in result["fix"]["edits"]] == ["    if n == 0:"]


@pytest.mark.parametrize("count, verdict", [("f(n)", "correct"), ("2**n - 1", "wrong-method")])
def test_recursion_is_measured_in_a_count(client, count, verdict):
    source = ("def f(n):\n    return 2 * f(n - 1) + 1 if n else 0\n"
              + COUNTED + f'print(f"Case {{i}}:", {count})')
    result = judge(client, ("main.py", source), "-n", "4-6", "--cases", "count",
                   "--recursion", "required", *VALUE)
    assert result["verdict"] == verdict and result["review"] == []


def test_groups_are_framed_each_in_its_own_way(client):
    result = judge_groups(client, ("main.py", PRELUDE + EACH + "solve(n)\n"),
                          "disks = 1-3\ncases = eof", "disks = 4")
    assert result["verdict"] == "optimal"


@pytest.mark.parametrize("options, words", [
    (("--cases", "eof", "--call", "auto"), "call"),
    (("--cases", "eof", "--any-size"), "any-size"),
    (("--cases", "eof", "--last"), "last"),
    (("--cases", "until 2"), "would end the input"),
    (("--cases", "eof", "-n", 30), "moves in all"),
])
def test_contradictions_are_refused(client, write, options, words):
    error = client.error("judge", *options, write("main.py", PRELUDE), exits=2)
    assert words in error["message"]
