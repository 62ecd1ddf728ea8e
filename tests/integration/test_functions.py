"""Choosing a function, calling it, and when it is judged in place of the program."""

import pytest
from harness import review_codes
from solvers import judge, judge_groups

CALL = "hanoi({disks}, {source}, {target}, {spare})"
RIGHT = """def hanoi(n, source, target, spare):
    if n:
        hanoi(n - 1, source, spare, target)
        print(source, "->", target)
        hanoi(n - 1, spare, target, source)
"""
WRONG = RIGHT.replace("spare, target, source)", "spare, source, target)")
NAMELESS = RIGHT.replace("source", "x").replace("target", "y").replace("spare", "z")
RETURNS = """def hanoi(n, a, c, b):
    return hanoi(n - 1, a, b, c) + [MOVE] + hanoi(n - 1, b, c, a) if n else []
"""
STACKS = """def hanoi(n, source, target, spare):
    if n:
        hanoi(n - 1, source, spare, target)
        target.append(source.pop())
        hanoi(n - 1, spare, target, source)
"""
TOWER = """class Tower:
    def __init__(self, index):
        self.disks = []
    def add(self, disk):
        self.disks.append(disk)
    def move_top_to(self, other):
        other.add(self.disks.pop())
    def move_disks(self, n, destination, buffer):
        if n:
            self.move_disks(n - 1, buffer, destination)
            self.move_top_to(destination)
            buffer.move_disks(n - 1, destination, self)
"""
STACK_CLASS = """class Stack:
    def __init__(self):
        self._items = []
    def push(self, item):
        self._items.append(item)
    def pop(self):
        return self._items.pop()
"""
SOLVERS = {
    "prints": (RIGHT, "printed"),
    "nameless": (NAMELESS, "printed"),
    "sets up": ("import sys\nsys.setrecursionlimit(9999)\n" + RIGHT, "printed"),
    "factorial beside": ("def f(n):\n    return n * f(n - 1) if n else 1\n" + RIGHT, "printed"),
    "tuples": (RETURNS.replace("MOVE", "(n, a, c)"), "returned"),
    "dicts": (RETURNS.replace("MOVE", "{'to': c, 'from': a}"), "returned"),
    "records": (
        "from dataclasses import dataclass\n@dataclass\nclass Move:\n    src: str\n    dst: str\n"
        + RETURNS.replace("MOVE", "Move(a, c)"), "returned"),
    "one string": (RETURNS.replace("[MOVE]", "f'{a} to {c}\\n'").replace("[]", "''"), "returned"),
    "global list": (
        "log = []\n" + RIGHT.replace('print(source, "->", target)', "log.append((source, target))"),
        "returned"),
    "pegs from zero": ("""def hanoi(n, a, c):
    if n:
        yield from hanoi(n - 1, a, 3 - a - c)
        yield "ABC"[a], "ABC"[c]
        yield from hanoi(n - 1, 3 - a - c, c)
""", "returned"),
    "boards": ("""def hanoi(n):
    pegs = [list(range(n, 0, -1)), [], []]
    def go(k, a, c, b):
        if k:
            yield from go(k - 1, a, b, c)
            pegs[c].append(pegs[a].pop())
            yield pegs
            yield from go(k - 1, b, c, a)
    yield pegs
    yield from go(n, 0, 2, 1)
""", "returned"),
    "nested class": ("""class Homework:
    class Solver:
        def __init__(self, n):
            self.n = n
        def solve(self) -> List[str]:
            return self.go(self.n, "A", "C", "B")
        def go(self, n, a, c, b):
            return self.go(n - 1, a, b, c) + [a + c] + self.go(n - 1, b, c, a) if n else []
""", "returned"),
    "keywords": ("""@cache
def hanoi(n, *, source, target, spare, quiet=False):
    return (*hanoi(n - 1, source=source, target=spare, spare=target), (source, target),
            *hanoi(n - 1, source=spare, target=target, spare=source)) if n else ()
""", "returned"),
    "async": ("""async def hanoi(n, source, target, spare):
    if n:
        await hanoi(n - 1, source, spare, target)
        print(source, "->", target)
        await hanoi(n - 1, spare, target, source)
""", "printed"),
    "lists": (STACKS, "stacks"),
    "lists with the top first": (
        STACKS.replace("append(source.pop())", "insert(0, source.pop(0))"), "stacks"),
    "towers that copy": (
        TOWER.replace("self.disks.append(disk)", "self.disks = self.disks + [disk]"), "stacks"),
    "towers": (TOWER, "stacks"),
    "stack objects": (STACK_CLASS + STACKS.replace("target.append", "target.push"), "stacks"),
}


def call(client, source, *options):
    return judge(client, ("answer.py", source), "-n", "1-4", *options)


@pytest.mark.parametrize("name", SOLVERS)
def test_a_solver_with_no_program_is_called(client, name):
    source, answer = SOLVERS[name]
    result = call(client, source)
    assert (result["verdict"], result["called"]["answer"]) == ("optimal", answer)


@pytest.mark.parametrize("name", ["nameless", "towers", "nested class"])
def test_the_call_that_was_found_can_be_given_back(client, name):
    called = call(client, SOLVERS[name][0])["called"]
    result = call(client, SOLVERS[name][0], "--call", called["call"])
    assert (result["verdict"], result["called"]) == ("optimal", called)


@pytest.mark.parametrize("source", [
    WRONG,
    RIGHT.replace("def hanoi(n, source, target, spare)", "def hanoi(n, source, spare, target)"),
    RIGHT + WRONG.replace("hanoi", "second"),
    RIGHT + "def solve(n):\n    hanoi(n - 1, 'A', 'C', 'B')\n",
    RIGHT + "def solve(n):\n    honoi(n, 'A', 'C', 'B')\n",
    RETURNS.replace("[MOVE]", "[print(c, a) or (a, c)]"),
    "def hanoi(n, source, target, spare):\n    target.extend(source)\n    source.clear()\n",
    TOWER.replace("self.move_top_to(destination)", "self.move_top_to(buffer)"),
    RETURNS.replace("hanoi", "go").replace("MOVE", "(a, c)")
    + "def hanoi(n):\n    go(n, 1, 3, 2)\n",
    STACKS.replace("pop()", "pop(0)"),
    STACKS.replace("append", "apend"),
], ids=["pegs", "names", "second solver", "wrapper", "misspelt", "prints", "at once", "tower",
        "result dropped", "wrong end", "misspelt method"])
def test_a_wrong_function_is_not_flattered(client, source):
    result = call(client, source)
    assert result["verdict"] in ("illegal", "unfinished", "crashed", "unreadable")


def test_a_function_must_use_its_pegs(client):
    source = RIGHT.replace("hanoi", "go") + "def hanoi(n, a, c, b):\n    go(n, 'A', 'C', 'B')\n"
    result = call(client, source, "--call", CALL)
    assert (result["passed"], result["diagnosis"]["code"]) == (0, "ignores-pegs")


def test_the_top_level_is_not_heard(client):
    source = RIGHT + "print('A -> B')\nn = int(input())\nhanoi(64, 'A', 'C', 'B')\nexit(3)\n"
    assert call(client, source, "--call", CALL)["verdict"] == "optimal"


def test_labels_and_literals_are_passed(client):
    source = RIGHT.replace("hanoi", "go") + "def hanoi(n, a, c, b, k):\n    go(n * k, a, c, b)\n"
    signature = "hanoi({disks}, {source}, {target}, {spare}, 1)"
    result = call(client, source, "--labels", "X,Y,Z", "--call", signature)
    assert result["verdict"] == "optimal"
    assert result["called"]["example"] == 'hanoi(3, "X", "Z", "Y", 1)'
    assert call(client, RIGHT, "--call", "hanoi({disks}, 'A', 'C', 'B')")["verdict"] == "optimal"


def test_the_answer_must_be_where_it_is_asked_for(client):
    result = call(client, RIGHT, "--answer", "returned")
    assert result["verdict"] == "unreadable" and "must return" in result["notes"][0]


def test_a_missing_function_is_named_with_those_found(client):
    result = call(client, RIGHT.replace("hanoi", "tower"), "--call", CALL)
    assert (result["verdict"], result["diagnosis"]["code"]) == ("compile-error", "no-function")
    assert "hanoi(disks, source, target, spare)" in result["message"]
    assert "tower(n, source, target, spare)" in result["message"]


def test_a_syntax_error_is_no_missing_function(client):
    assert call(client, RIGHT + "def (", "--call", CALL)["message"].startswith("answer.py:6:")


def with_parameter(name, move):
    return (RIGHT.replace('print(source, "->", target)', move)
            .replace("spare):", f"spare, {name}):")
            .replace("spare, target)", f"spare, target, {name})")
            .replace("source)", f"source, {name})"))


@pytest.mark.parametrize("source", [
    "arrow = input()\n" + RIGHT.replace('"->"', "arrow"),
    STACKS.replace("target.append(source.pop())", "target['disks'].append(source['disks'].pop())"),
    "def greet(name):\n    print(name)\n",
    with_parameter("report", 'report(source, "->", target)'),
    "def hanoi(n, *pegs):\n    a, b, c = pegs\n"
    "    if n: hanoi(n - 1, a, c, b); print(a, c); hanoi(n - 1, b, a, c)\n",
])
def test_our_failure_to_call_is_not_judged(client, source):
    result = call(client, source, "--call", "auto")
    assert (result["verdict"], review_codes(result)) == ("unsupported", ["not-judged"])


@pytest.mark.parametrize("source", [
    with_parameter("file", 'file.write(f"{source} -> {target}\\n")'),
    with_parameter("verbose", 'verbose and print(f"{source} -> {target}")'),
    RIGHT.replace("if n:", "if len(n):").replace("n - 1", "n[1:]"),
])
def test_a_guessed_call_that_gives_no_answer_is_for_review(client, source):
    result = call(client, source)
    assert review_codes(result) == ["called"]
    assert result["called"]["example"] in result["review"][0]["message"]


@pytest.mark.parametrize("source, options", [
    (RIGHT.replace("source, spare, target)", "sorce, spare, target)"), []),
    (RIGHT.replace("if n:", "if True:"), []),
    (RIGHT.replace("if n:", "if len(n):"), ["--call", CALL]),
])
def test_a_crash_that_no_guess_of_ours_explains_is_not_for_review(client, source, options):
    result = call(client, source, *options)
    assert (result["verdict"], review_codes(result)) == ("crashed", [])


@pytest.mark.parametrize("size", ["input()", "-int(input())"])
def test_a_failing_program_is_not_passed_for_its_function(client, size):
    result = call(client, RIGHT + f"hanoi({size}, 'A', 'C', 'B')\n")
    assert (result["verdict"], result["accepted_by"]) == ("crashed", ["call"])
    assert result["called"] is None
    assert "the function is right" in result["message"]


def test_lenient_judges_the_function_behind_a_menu(client):
    menu = "if input() == 'go':\n    hanoi(int(input()), 'A', 'C', 'B')\n"
    result = call(client, RIGHT + menu, "--lenient")
    assert (result["verdict"], review_codes(result)) == ("optimal", ["called"])
    assert call(client, WRONG + menu, "--lenient")["verdict"] == "unfinished"


def test_lenient_tries_other_sizes_than_the_programs_own(client):
    source = RIGHT.replace("if n:", "if 0 < n < 4:") + "hanoi(3, 'A', 'B', 'C')\n"
    result = call(client, source, "--lenient")
    assert (result["passed"], result["total"]) == (3, 4)


def test_an_assignment_calls_only_in_the_groups_that_say_so(client):
    groups = ["disks = 1-3", f"disks = 1-3\ncall = {CALL}", "disks = 4\nlenient = yes"]
    result = judge_groups(client, ("answer.py", RIGHT), *groups)
    assert [group["score"] for group in result["groups"]] == [0, 1, 1]


@pytest.mark.parametrize("options, cause", [
    (["--call", "hanoi"], "a call such as"),
    (["--call", "hanoi({disks}"], "a call such as"),
    (["--call", "hanoi({size})"], "'{size}'"),
    (["--call", "hanoi(3)"], "the size"),
    (["--call", "f({disks}, {source}, {source})"], "more than once"),
    (["--call", "f({disks}, {spare}, {spare})"], "3 pegs leave 1"),
    (["--call", "f({disks})", "--answer", "stacks"], "every peg"),
    (["--call", "no", "--answer", "returned"], "needs a function"),
    (["--answer", "shouted"], "printed, returned or stacks"),
])
def test_a_bad_call_is_refused_with_its_cause(client, options, cause):
    assert cause in client("judge", *options, "answer.py", exits=2).stderr


def test_a_right_helper_that_is_never_used_excuses_no_jump(client):
    source = """
def hanota(A, B, C):
    C.extend(A)
    A.clear()

def move(n, A, B, C):
    if n:
        move(n - 1, A, C, B)
        C.append(A.pop())
        move(n - 1, B, A, C)
"""
    result = call(client, source)
    assert result["verdict"] != "optimal" and result["called"]["function"] == "hanota"


def test_the_source_among_stacks_without_names_is_found_with_one_disk(client):
    source = """
def go(n, p, q, r):
    if n:
        go(n - 1, r, q, p)
        p.append(q.pop())
        go(n - 1, p, r, q)
"""
    assert call(client, source)["verdict"] == "optimal"
    assert call(client, source.replace("p, r, q", "q, r, p"))["verdict"] != "optimal"
