"""Functions that return or print a value: calling them, choosing one, and their recursion."""

import pytest
from optional import require
from solvers import judge, judge_groups

COUNT = ("--expect", "{optimum}")
MOVE = ("--expect", "{disk} {source} {target}", "-n", "4,60", "--step", "8,10")
LANGUAGES = {"py": "python", "c": "c", "cpp": "cpp", "java": "java", "js": "javascript",
             "go": "go", "rs": "rust"}
SEARCH = ("--fix-time", "30")
CHAIN = "def count_moves(n):\n    return 2 * count_moves(n - 1) + 1 if n else 0\n"
FORMULA = "def count_moves(n):\n    return 2 ** n - 1\n"
SOLVER = """def hanoi(n, source, target, spare):
    if n:
        hanoi(n - 1, source, spare, target)
        print(source, "->", target)
        hanoi(n - 1, spare, target, source)
"""
COUNTING_SOLVER = """def hanoi(n, source, target, spare):
    if not n:
        return 0
    before = hanoi(n - 1, source, spare, target)
    print(source, "->", target)
    return before + 1 + hanoi(n - 1, spare, target, source)
"""
KTH = """def kth_move(n, k, a="A", c="C", b="B"):
    half = 2 ** (n - 1)
    if k == half:
        return n, a, c
    return kth_move(n - 1, k, a, b, c) if k < half else kth_move(n - 1, k - half, b, c, a)
"""
C_KTH = """struct Move { int disk; char from, to; };
struct Move kth(int n, long long k, char from, char to, char via) {
    long long half = 1LL << (n - 1);
    if (k == half) { struct Move move = {n, from, to}; return move; }
    return k < half ? kth(n - 1, k, from, via, to) : kth(n - 1, k - half, via, to, from);
}
"""
COUNTS = {
    "a.py": CHAIN,
    "a.c": "unsigned long long count(int n) { return n ? 2 * count(n - 1) + 1 : 0; }\n",
    "a.cpp": "unsigned __int128 count_moves(int n) { return n ? 2 * count_moves(n - 1) + 1 : 0; }",
    "A.java": "class A { BigInteger count(long n) { return n == 0 ? BigInteger.ZERO\n"
              "    : count(n - 1).shiftLeft(1).add(BigInteger.ONE); } }\n",
    "a.js": "const count = (n) => (n ? 2n * count(n - 1) + 1n : 0n);\n",
    "a.go": 'package main\nimport "math/big"\nfunc count(n uint) *big.Int {\n'
            "    one := big.NewInt(1)\n    return one.Sub(new(big.Int).Lsh(one, n), one)\n}\n",
    "a.rs": "fn count(n: u32) -> u128 { if n == 0 { 0 } else { 2 * count(n - 1) + 1 } }\n",
}
MOVES = {
    "a.py": KTH,
    "a.c": C_KTH,
    "a.cpp": C_KTH,
    "A.java": """class A { static class Move { int disk; char from, to; }
    static Move kth(int n, long k, char from, char to, char via) {
        long half = 1L << (n - 1);
        if (k < half) return kth(n - 1, k, from, via, to);
        if (k > half) return kth(n - 1, k - half, via, to, from);
        Move move = new Move(); move.disk = n; move.from = from; move.to = to;
        return move; } }
""",
    "a.js": """function kth(n, k, from, to, via) {
    const half = 2 ** (n - 1);
    if (k === half) return { disk: n, from, to };
    return k < half ? kth(n - 1, k, from, via, to) : kth(n - 1, k - half, via, to, from);
}
""",
    "a.go": """package main
func kth(n int, k uint64, from, to, via rune) (int, rune, rune) {
    half := uint64(1) << uint(n-1)
    if k < half { return kth(n-1, k, from, via, to) }
    if k > half { return kth(n-1, k-half, via, to, from) }
    return n, from, to
}
""",
    "a.rs": """fn kth(n: u32, k: u64, from: char, to: char, via: char) -> (u32, char, char) {
    let half = 1u64 << (n - 1);
    if k == half { (n, from, to) }
    else if k < half { kth(n - 1, k, from, via, to) } else { kth(n - 1, k - half, via, to, from) }
}
""",
}


def python(text):
    return "a.py", text


@pytest.mark.parametrize("name", COUNTS)
def test_a_count_is_returned_with_every_digit(client, name):
    require(LANGUAGES[name.partition(".")[2]], sanitized=True)
    result = judge(client, (name, COUNTS[name]), *COUNT, "-n", "5,64")
    assert (result["verdict"], result["called"]["answer"]) == ("correct", "returned")
    assert result["recursive"] is (None if name == "a.go" else True)


@pytest.mark.parametrize("name", MOVES)
def test_a_move_is_returned_in_parts(client, name):
    require(LANGUAGES[name.partition(".")[2]])
    result = judge(client, (name, MOVES[name]), *MOVE, "--call", "auto")
    assert result["verdict"] == "correct", result["message"]
    assert result["recursive"] is (None if name == "a.go" else True)


@pytest.mark.parametrize("program, right, wrong", [
    (python("import math\ndef count(n):\n    return math.pow(2, n) - 1\n"), 53, 54),
    (("a.c", "#include <math.h>\ndouble count(int n) { return pow(2, n) - 1; }\n"), 53, 54),
    (("a.c", "int count(int n) { return (int)((1LL << n) - 1); }\n"), 31, 32),
    (("a.c", "unsigned count(int n) { return (1LL << n) - 1; }\n"), 32, 33),
])
def test_a_narrow_type_is_right_as_far_as_it_goes(client, program, right, wrong):
    result = judge(client, program, *COUNT, "-n", f"{right},{wrong}")
    assert [test["verdict"] for test in result["tests"]] == ["correct", "wrong-answer"]


PRINTS = "def count_moves(n):\n    print('It takes', 2 ** n - 1, 'moves')\n"


@pytest.mark.parametrize("text, options, verdict, answer", [
    (PRINTS, (), "correct", "printed"),
    (PRINTS + "    return 2 ** n\n", (), "wrong-answer", "returned"),
    (PRINTS + "    return 2 ** n\n", ("--answer", "printed"), "correct", "printed"),
    (PRINTS, ("--answer", "returned"), None, "returned"),
    (FORMULA, ("--answer", "printed"), None, "printed"),
    (COUNTING_SOLVER, (), "correct", "returned"),
    ("def solve(n):\n    return ['a move'] * (2 ** n - 1), 2 ** n - 1\n", (), "correct",
     "returned"),
])
def test_where_the_value_is(client, text, options, verdict, answer):
    result = judge(client, python(text), *COUNT, "-n", "2-4", *options)
    assert result["called"]["answer"] == answer
    assert result["verdict"] == verdict if verdict else result["passed"] == 0


WRONG = "def count_moves(n):\n    return 2 ** n\n"


@pytest.mark.parametrize("text, function, verdict", [
    (SOLVER + FORMULA, "count_moves", "correct"),
    (COUNTING_SOLVER + WRONG, "count_moves", "wrong-answer"),
    (SOLVER + FORMULA.replace("count_moves", "f"), "f", "correct"),
    ("def power(n):\n    return 2 ** n\ndef f(n):\n    return power(n) - 1\n", "f", "correct"),
    (FORMULA + "def print_count(n):\n    print(count_moves(n), 2 ** n)\n", "count_moves",
     "correct"),
    (KTH + FORMULA, "count_moves", "correct"),
])
def test_auto_chooses_by_what_a_function_is_for(client, text, function, verdict):
    result = judge(client, python(text), *COUNT, "-n", "2-4", "--call", "auto")
    assert (result["called"]["function"], result["verdict"]) == (function, verdict)


def test_a_step_alone_may_tell_the_disk(client):
    text = "def which_disk(k):\n    return 1 if k % 2 else 1 + which_disk(k // 2)\n"
    result = judge(client, python(text), "-n", "5", "--step", "4,11", "--expect", "{disk}")
    assert (result["verdict"], result["called"]["call"]) == ("correct", "which_disk({step})")


def test_a_count_in_a_global_is_left_to_a_person(client):
    text = "moves = [0]\n" + SOLVER.replace('print(source, "->", target)', "moves[0] += 1")
    assert judge(client, python(text), *COUNT, "--call", "auto")["verdict"] == "unsupported"


def test_auto_does_not_pick_the_right_one_of_two_counts(client):
    text = WRONG + FORMULA.replace("count_moves", "total_moves")
    result = judge(client, python(text), *COUNT, "--call", "auto")
    assert result["verdict"] == "unsupported" and "--call" in result["message"]


@pytest.mark.parametrize("text, recursive", [
    (CHAIN, True),
    (FORMULA, False),
    ("def count_moves(n):\n    return count_moves(n - 1) + 1 + count_moves(n - 1) if n else 0\n",
     True),
    ("import functools\n@functools.cache\n" + CHAIN, True),
    ("def f(n):\n    return f(n - 1) if n else 0\n"
     "def count_moves(n):\n    f(n)\n    return 2 ** n - 1\n", False),
    (SOLVER + "def count_moves(n):\n    hanoi(n, 'A', 'C', 'B')\n    return 2 ** n - 1\n", False),
    (SOLVER + "n = int(input())\nhanoi(n, 'A', 'C', 'B')\nprint('Total:', 2 ** n - 1)\n", False),
    (CHAIN + "print(count_moves(int(input())))\n", True),
])
def test_recursion_counts_if_it_makes_the_value(client, text, recursive):
    result = judge(client, python(text), *COUNT, "-n", "2-5", "--recursion", "required")
    assert result["recursive"] is recursive
    assert result["verdict"] == ("correct" if recursive else "wrong-method")


def test_a_base_case_does_not_show_that_there_is_no_recursion(client):
    middle = ("--expect", "{disk} {source} {target}", "-n", "4", "--step", "8")
    for text, options in (KTH, middle), (CHAIN.replace("n else 0", "n > 1 else 1"),
                                         (*COUNT, "-n", "1")):
        result = judge(client, python(text), *options, "--recursion", "required")
        assert (result["verdict"], result["recursive"]) == ("correct", None)


@pytest.mark.parametrize("options, cause", [
    (("--expect", "{optimum}", "--call", "f({disks}, {step})"), "no step is given"),
    (("--expect", "{disk}", "--step", "1", "--call", "f({disks})"), "call has no {step}"),
    (("--expect", "{optimum}", "--call", "f(3)"), "must tell the function the size"),
])
def test_a_call_that_cannot_work_is_refused(client, write, options, cause):
    assert cause in client("judge", write("a.py", CHAIN), *options, exits=None).stderr


GROUPS = ("disks = 1-3\ncall = auto", "disks = 3,40\ncall = auto\nexpect = {optimum}",
          "disks = 6\ncall = auto\nexpect = {optimum}\nrecursion = required")


@pytest.mark.parametrize("text, verdicts", [
    (SOLVER + CHAIN + KTH, ["optimal", "correct", "correct"]),
    (SOLVER + FORMULA, ["optimal", "correct", "wrong-method"]),
    (SOLVER + CHAIN.replace(" if n else 0", ""), ["optimal", "crashed", "crashed"]),
    (SOLVER.replace("spare, target, source)", "spare, source, target)") + CHAIN,
     ["unfinished", "correct", "correct"]),
])
def test_the_moves_the_count_and_the_recursion_earn_separate_points(client, text, verdicts):
    result = judge_groups(client, python(text), *GROUPS)
    assert [group["verdict"] for group in result["groups"]] == verdicts


@pytest.mark.parametrize("body, code, line, after", [
    ("    if n == 0:\n        return 1\n    return 2 * count(n - 1) + 1\n", "base-case", 3,
     "return 0"),
    ("    if n == 1:\n        return 1\n    return 2 * count(n - 1)\n", "count-formula", 4,
     "return 2 * count(n - 1) + 1"),
    ("    return count(n - 1) + 1 if n else 0\n", "count-formula", 2,
     "return 2 * count(n - 1) + 1 if n else 0"),
    ("    return 2 ** n\n", "count-formula", 2, "return 2 ** n - 1"),
    ("    return 2 ** (n - 1)\n", "count-formula", 2, "return 2 ** n - 1"),
    ("    return 1 << n - 1\n", "count-formula", 2, "return (1 << n) - 1"),
    ("    return 2 ^ n - 1\n", "power", 2, "return 2 ** n - 1"),
])
def test_a_known_mistake_in_a_count_gets_its_fix(client, body, code, line, after):
    result = judge(client, python("def count(n):\n" + body), *COUNT, "-n", "1-3", *SEARCH)
    [edit] = result["fix"]["edits"]
    assert (result["diagnosis"]["code"], edit["line"], edit["after"].strip()) == (code, line, after)


def test_any_other_wrong_value_points_at_its_function(client):
    text = SOLVER + "def count(n):\n    return n * 100\n"
    result = judge(client, python(text), *COUNT, "-n", "2-3", "--call", "auto", *SEARCH)
    diagnosis = result["diagnosis"]
    assert (diagnosis["code"], diagnosis["file"], diagnosis["line"]) == ("wrong-value", "a.py", 6)
    assert not result.get("fix")


def test_a_literal_may_stand_for_the_size(client, write):
    model = write("model.py", "print(2 * (2 ** int(input()) - 1))\n")
    text = "def doubled(n):\n    return 2 * doubled(n - 1) + 2 if n else 0\n"
    result = judge(client, python(text), "-n", "1", "--input", "200", "--expect-from", model,
                   "--call", "doubled(200)")
    assert (result["verdict"], result["recursive"]) == ("correct", True)
