"""A broken toolchain or a busy machine costs a student neither a point nor an attempt."""

import os
import subprocess
import sys
from contextlib import contextmanager

import pytest
from harness import TOP, python_solver
from optional import require
from solvers import c_program, client_with_recipes, judge, python_program, save

PRELUDE = TOP / "daemon/runner/program/shims/javascript/prelude.cjs"
RIGHT = "solver.py", python_solver()
ASSIGNMENT = "[assignment]\nname = hw\nattempts = 1\n[test a]\ndisks = 1-3\npoints = 10\n"
BROWSER_PROGRAM = "solver.js", """
const solve = (n, a, c, b) =>
    n && (solve(n - 1, a, b, c), alert(`${a} -> ${c}`), solve(n - 1, b, c, a));
setTimeout(() => solve(Number(prompt("How many?")), "A", "C", "B"), 60000);
"""


@pytest.fixture
def with_recipes(start_daemon, folder):
    return lambda text: client_with_recipes(start_daemon, folder, text)


@pytest.mark.parametrize("recipe, complaint", [
    ("compile = python3 /no/such/compiler.py", "/no/such/compiler.py"),
    ("run = python3 -m no_such_runtime", "No module named no_such_runtime"),
    ("run = true", "printed nothing"),
    ("run = python3 -c \"while True: pass\"", "of CPU time"),
])
def test_a_broken_toolchain_is_our_failure(with_recipes, recipe, complaint):
    client = with_recipes(f"[python]\n{recipe}\n")
    result = judge(client, RIGHT, "-n", "1-2", "--time-limit", 0.3)
    assert result["verdict"] == "judge-error" and complaint in result["message"]
    assert [entry["code"] for entry in result["review"]] == ["not-judged"]


@pytest.mark.parametrize("options", [(), ("--call", "solve({disks})")])
def test_a_function_is_not_missing_when_they_cannot_be_listed(with_recipes, options):
    client = with_recipes("[python]\noutline = python3 -m absent_lister\n")
    result = judge(client, ("a.py", "def solve(n):\n    print('A -> C')\n"), "-n", 1, *options)
    assert result["verdict"] == "unsupported" and "absent_lister" in result["message"]
    assert [entry["code"] for entry in result["review"]] == ["not-judged"]
    assert judge(client, ("a.py", "def solve(n:"), "-n", 1, *options)["verdict"] == "compile-error"


@pytest.mark.parametrize("runtime, said", [("false", ""), ("absent", "apt install python3")])
def test_it_costs_no_attempt_and_the_work_is_judged_once_it_is_mended(with_recipes, write, runtime,
                                                                      said):
    client = with_recipes(f"[python]\nrun = {runtime}\n")
    client("assign", write("hw.ini", ASSIGNMENT))
    result = client.json("submit", "hw", save(client, RIGHT), exits=1)
    assert (result["verdict"], result["score"]) == ("judge-error", None)
    assert said in result["message"]
    write("site.ini", "")
    assert client.json("submit", "hw", save(client, RIGHT))["score"] == 10


def test_a_missing_module_gets_no_score_unless_only_a_hidden_group_needs_it(client, write):
    require("javascript")
    hidden = "[test b]\ndisks = 4\nhidden = yes\npoints = 5\n"
    client("assign", write("hw.ini", ASSIGNMENT.replace("1-3", "1") + hidden))
    for least, verdict, score in (1, "unsupported", None), (4, "crashed", 10):
        name = write("a.js", f'if (prompt() >= {least}) require("absent"); alert("A -> C");\n')
        result = client.json("submit", "hw", name, exits=None)
        assert (result["verdict"], result["score"]) == (verdict, score)


@pytest.mark.parametrize("body, verdict", [
    ("solve(n", "compile-error"), ("sorce", "crashed"), ("pass", "unreadable"),
])
def test_the_student_is_blamed_where_the_sample_passes(client, body, verdict):
    result = judge(client, python_program(body), "-n", "1-2")
    assert result["verdict"] == verdict
    assert "not-judged" not in [entry["code"] for entry in result["review"]]


def test_a_limit_that_no_program_could_meet_is_our_failure(client):
    result = judge(client, RIGHT, "-n", 2, "--memory-limit", 2)
    assert result["verdict"] == "judge-error" and "MiB of memory" in result["message"]


@contextmanager
def one_busy_processor(daemon):
    only = {min(os.sched_getaffinity(0))}
    os.sched_setaffinity(daemon.process.pid, only)
    others = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(3)]
    try:
        for other in others:
            os.sched_setaffinity(other.pid, only)
        yield
    finally:
        for other in others:
            other.kill()
            other.wait()


@pytest.mark.parametrize("delay, verdict", [
    ("while (now() < start + 1.5) continue", "optimal"),
    ("for (;;) poll(NULL, 0, 100)", "time-limit"),
])
def test_waiting_for_a_processor_is_not_wall_time(daemon, client, delay, verdict):
    clock = """#include <time.h>
        double now(void) {
            struct timespec t;
            clock_gettime(CLOCK_MONOTONIC, &t);
            return t.tv_sec + t.tv_nsec / 1e9;
        }"""
    program = c_program(f"double start = now(); SOLVE(n); fflush(stdout); {delay}", clock)
    with one_busy_processor(daemon):
        assert judge(client, program, "-n", 2, "--wall-limit", 1)["verdict"] == verdict


def test_the_prelude_has_no_syntax_newer_than_node_12():
    require("javascript")
    parse = """require("internal/deps/acorn/acorn/dist/acorn").parse(
        require("fs").readFileSync(0, "utf8"), {ecmaVersion: 2019})"""
    subprocess.run(["node", "--expose-internals", "-e", parse], input=PRELUDE.read_bytes(),
                   check=True)


@pytest.mark.skipif("HANOI_OLD_NODE" not in os.environ, reason="needs Node 12 in HANOI_OLD_NODE")
def test_javascript_is_judged_on_node_12(with_recipes):
    prefix = os.environ["HANOI_OLD_NODE"]
    client = with_recipes(
        f"[javascript]\nmounts = {prefix}\ncompile = {prefix}/bin/node --check {{main}}\n"
        f"run = {prefix}/bin/node --require {{aids}}/javascript/prelude.cjs {{main}}\n")
    assert judge(client, BROWSER_PROGRAM, "-n", "1-3")["verdict"] == "optimal"


def test_a_start_that_is_by_chance_a_tower_is_still_given(client, hanoi, write, folder):
    program = python_program("assert input() == 'AAA' and input() == 'CCC'\nsolve(n)")
    result = judge(client, program, "--random", 7, "-n", 3)
    assert (result["verdict"], result["tests"][0]["input"]) == ("optimal", "3\nAAA\nCCC\n")

    text = "[assignment]\nname = hw\n[test a]\ndisks = 3\nrandom = 7\npoints = 1\n"
    hanoi("export", "icpc", write("hw.ini", text), "hw")
    test = folder / "hw/data/secret/001.in"
    assert test.read_text() == "3\nAAA\nCCC\n"
    answer = test.with_suffix(".ans")
    hanoi("checker", "testlib", "--random", 7, test, answer, answer)
    validator = next((folder / "hw/input_validators").rglob("main.py"))
    assert subprocess.run([sys.executable, validator], input=test.read_bytes()).returncode == 42
