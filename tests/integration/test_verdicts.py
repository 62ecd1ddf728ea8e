"""What the judge makes of a program's moves and of the way that it ends."""

import pytest

from harness import needs_root, python_solver
from solvers import c_program, code_of, judge, python_program

QUICK = ("--time-limit", 0.3, "--memory-limit", 48)

KINDS = {
    "right": ("SOLVE(n)", "optimal"),
    "wrong": ("solve(n, 'C', 'A', 'B')", "illegal"),
    "crashing": ("*(volatile int *)0 = n", "crashed"),
    "spinning": ("for (;;) {}", "time-limit"),
    "hoarding": ("for (;;) memset(malloc(1 << 20), 1, 1 << 20)", "memory-limit"),
    "flooding": ('for (;;) puts("thinking")', "output-limit"),
}


def verdicts(result):
    return [test["verdict"] for test in result["tests"]]


def changed(program, old, new):
    name, source = program
    assert old in source
    return name, source.replace(old, new)


@pytest.mark.parametrize("uid", [None, pytest.param(4321, marks=needs_root)])
@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_program_gets_its_own_verdict(start_daemon, kind, uid):
    body, verdict = KINDS[kind]
    limits = QUICK[:2] if kind == "spinning" else QUICK[2:]
    result = judge(start_daemon(uid=uid).client(uid), c_program(body), *limits)
    assert verdicts(result) == [verdict] * 8
    assert (result["verdict"], result["passed"]) == (verdict, 8 * (kind == "right"))
    skipped = [test["skipped"] for test in result["tests"]]
    assert skipped == [False] + [verdict.endswith("-limit")] * 7


def test_a_blocked_program_meets_the_wall_limit(client):
    test = judge(client, c_program("poll(0, 0, -1)"), "--wall-limit", 0.2)["tests"][0]
    assert (test["verdict"], test["reason"]) == ("time-limit", "wall-time")
    assert test["cpu_ms"] < 100


def test_time_and_memory_are_the_programs_own(client):
    body = """if (n == 1) { memset(malloc(40 << 20), 1, 40 << 20); while (clock() < 200000) {} }
              SOLVE(n)"""
    heavy, light = judge(client, c_program(body, "#include <time.h>"), "-n", "1-2")["tests"]
    assert heavy["cpu_ms"] >= 190 and 40 << 10 <= heavy["memory_kib"] < 50 << 10
    assert light["cpu_ms"] < 100 and light["memory_kib"] < 8 << 10


def test_the_size_comes_on_stdin_and_as_an_argument(client):
    program = python_program("assert n == int(sys.argv[1])\nsolve(int(open('/dev/stdin').read()))")
    result = judge(client, program, "-n", "2,5")
    assert result["verdict"] == "optimal"
    assert [test["input"] for test in result["tests"]] == ["2\n", "5\n"]


def test_the_smallest_failing_test_decides(client):
    result = judge(client, c_program("if (n == 5) abort(); if (n != 2) SOLVE(n)"))
    assert (result["verdict"], result["passed"], result["total"]) == ("unreadable", 6, 8)
    assert verdicts(result)[4] == "crashed"


@pytest.mark.parametrize("body, verdict, words", [
    ("SOLVE(n); return 139", "optimal", "status 139"),
    ("SOLVE(n); fflush(stdout); raise(SIGSEGV)", "crashed", "do solve the puzzle"),
    ("SOLVE(n); fflush(stdout); for (;;) {}", "time-limit", "do solve the puzzle"),
    ("solve(n, 'A', 'B', 'C'); return 7", "unfinished", "status 7"),
])
def test_what_follows_a_whole_answer(client, body, verdict, words):
    result = judge(client, c_program(body), "-n", "3-4", *QUICK)
    assert result["verdict"] == verdict
    assert words in result["notes"][0]


@pytest.mark.parametrize("ending", ["abort()", "for (;;) {}", 'for (;;) puts("A -> C")'])
def test_an_illegal_move_outranks_what_follows(client, ending):
    body = f'puts("A -> C"); puts("A -> C"); fflush(stdout); {ending}'
    result = judge(client, c_program(body), "-n", 3, *QUICK)
    assert (result["verdict"], result["tests"][0]["at"]["move"]) == ("illegal", 2)


def test_a_line_cut_short_by_a_crash_is_no_move(client):
    body = """for (int i = 0; i < 4; i++) puts(i % 2 ? "Move 2 to 1 disk 1" : "Move 1 to 2 disk 1");
              printf("Move 1 to 3 disk 2"); fflush(stdout); abort()"""
    assert judge(client, c_program(body), "-n", 3)["verdict"] == "crashed"


def test_a_failure_shows_the_end_of_stderr_cleaned(client):
    body = "sys.stderr.buffer.write(b'x' * 100000 + b'\\x1b[2J\\xff')\nraise ValueError('last')"
    test = judge(client, python_program(body), "-n", 1)["tests"][0]
    assert (test["verdict"], test["message"]) == ("crashed", "ValueError on line 10: last")
    assert test["stderr"].rstrip().endswith("ValueError: last")
    assert "\x1b" not in test["stderr"] and len(test["stderr"]) <= 2000


def test_a_flood_on_stderr_is_stopped(client):
    program = c_program("static char text[4096]; for (;;) write(2, text, sizeof text)")
    assert judge(client, program)["verdict"] == "output-limit"


def test_a_refused_allocation_is_the_memory_limit(client):
    assert judge(client, python_program("bytearray(1 << 40)"))["verdict"] == "memory-limit"


def test_a_compile_error_fails_every_test(client):
    result = judge(client, c_program("oops("))
    assert (result["verdict"], result["passed"], result["total"]) == ("compile-error", 0, 8)
    assert "solver.c:" in result["compiler_output"] and result["tests"] == []


@pytest.mark.parametrize("program, noted", [
    (python_program("solve(n)\ninput('Press Enter')"), True),
    (python_program("while True:\n solve(n)\n n = int(input('Disks? '))"), True),
    (c_program('do SOLVE(n); while (scanf("%d", &n) != EOF)'), False),
])
def test_asking_again_after_the_answer_passes(client, program, noted):
    result = judge(client, program, "-n", "1-3")
    assert (result["verdict"], bool(result["notes"])) == ("optimal", noted)


@pytest.mark.parametrize("program, verdict", [
    (python_program("more = input('Which peg? ')\nsolve(n)"), "crashed"),
    (c_program('while (n) { SOLVE(n); scanf("%d", &n); }'), "illegal"),
    (c_program('SOLVE(n); while (n) { puts("Again?"); scanf("%d", &n); }'), "output-limit"),
])
def test_a_program_that_wants_more_input_is_told_so(client, program, verdict):
    result = judge(client, program, "-n", "1-3")
    assert (result["verdict"], code_of(result)) == (verdict, "wants-more-input")
    assert judge(client, program, "-n", "1-3", "--input", r"{disks}\n0")["verdict"] == "optimal"


@pytest.mark.parametrize("mistake", [
    {"second": "spare, source, target"},
    {"second": "source, target, spare"},
    {"disks": "min(int(input()), 3)"},
    {"disks": "int(input()) - 1"},
])
def test_a_last_prompt_does_not_hide_what_is_wrong(client, mistake):
    def outcome(ending):
        result = judge(client, ("solver.py", python_solver(**mistake) + ending), "-n", "1-4")
        return result["verdict"], result["passed"], code_of(result)

    assert outcome("input('Press Enter')") == outcome("")


@pytest.mark.parametrize("every", [1, 2, 5])
def test_a_pause_between_moves_wants_more_input(client, every):
    pausing = f"""
def print(*words, show=print, shown=[]):
    shown.append(show(*words))
    if len(shown) % {every} == 0:
        input()
"""
    result = judge(client, ("solver.py", pausing + python_solver()), "-n", "1-4")
    assert (result["verdict"], code_of(result)) == ("crashed", "wants-more-input")


def test_a_function_that_is_never_called_is_no_main(client):
    result = judge(client, ("only.py", "def solve(n):\n    print('A -> C')\n"), "--call", "no")
    assert (result["verdict"], code_of(result)) == ("unreadable", "no-main")


@pytest.mark.parametrize("right, wrong, diagnosis", [
    ("spare, to, from", "spare, from, to", "second-call"),
    ("spare, to, from", "from, to, spare", "second-call"),
    ("from, spare, to", "from, to, spare", "first-call"),
])
def test_swapped_pegs_are_named(client, right, wrong, diagnosis):
    result = judge(client, changed(c_program("SOLVE(n)"), "n - 1, " + right, "n - 1, " + wrong))
    assert (result["passed"], result["fixed_size"], code_of(result)) == (1, None, diagnosis)


def test_the_middle_peg_is_accepted_by_to_any(client):
    program = c_program("solve(n, 'A', 'B', 'C')")
    result = judge(client, program)
    assert (result["verdict"], code_of(result)) == ("unfinished", "wrong-peg")
    assert result["accepted_by"] == ["to-any"]
    assert judge(client, program, "--to", "any")["verdict"] == "optimal"
    detour = c_program("solve(n, 'A', 'C', 'B'); solve(n, 'C', 'B', 'A')")
    assert judge(client, detour)["accepted_by"] == ["call"]


def test_one_reading_serves_every_test(client):
    """Alone, "1 2" could be from 1 to 2 or from the second peg to the third."""
    body = """def numbered(n, a, c, b):
    if n: numbered(n - 1, a, b, c); print(a, c); numbered(n - 1, b, c, a)
numbered(n, 0, 2, 1) if n > 1 else print(1, 3)"""
    assert verdicts(judge(client, python_program(body), "-n", 1)) != ["optimal"]
    result = judge(client, python_program(body), "-n", "1-4")
    assert result["passed"] == 3 and verdicts(result)[0] != "optimal"


def test_text_that_varies_with_the_size_is_not_held_against_it(client):
    body = r"""printf("Disks: Solving for %d disks\n", n); SOLVE(n);
               printf("Total moves: %d\n", (1 << n) - 1)"""
    result = judge(client, c_program(body), "-n", "1-4,13-14")
    assert (result["verdict"], result["notes"]) == ("optimal", [])


def test_a_long_output_is_judged_to_its_end(client):
    body = 'SOLVE(n); if (n == 17) puts("Move disk 2 from C to A")'
    result = judge(client, c_program(body), "-n", "16-17")
    assert verdicts(result) == ["optimal", "illegal"]
    assert result["tests"][1]["at"]["move"] == 1 << 17


@pytest.mark.parametrize("size, sizes, passed", [
    (3, "1-8", 1), (8, "1-8", 1), (14, "1-8", 0), (3, "5", 0), (5, "3", 0), (4, "4-5", 1),
])
def test_a_fixed_size_is_never_illegal_and_never_passes(client, size, sizes, passed):
    program = c_program(f'printf("You chose %d\\n", n); SOLVE({size})')
    result = judge(client, program, "-n", sizes)
    assert (result["verdict"], result["fixed_size"]) == ("fixed-size", size)
    assert (result["passed"], result["accepted_by"]) == (passed, ["any-size"])
    assert f"{size} disks" in result["diagnosis"]["message"] and "illegal" not in verdicts(result)
    accepted = judge(client, program, "-n", sizes, "--any-size")
    assert (accepted["verdict"], accepted["passed"]) == ("optimal", accepted["total"])


def test_a_wrong_program_of_fixed_size_is_judged_at_that_size(client):
    program = changed(c_program("SOLVE(4)"), "n - 1, from, spare, to", "n - 1, to, spare, from")
    result = judge(client, program, "--any-size")
    assert (result["verdict"], result["fixed_size"]) == ("illegal", 4)
    assert code_of(result) == "first-call"
    assert (result["passed"], result["tests"][0]["disks"]) == (0, 4)


def test_a_fixed_size_too_large_to_finish_is_not_illegal(client):
    result = judge(client, c_program("SOLVE(64)"), "--any-size", "--output-limit", 1)
    assert result["verdict"] == "output-limit" and "at least" in result["notes"][-1]


def test_scrambled_puzzles_have_no_other_size(client):
    result = judge(client, c_program("SOLVE(3)"), "--random", 4, "--any-size")
    assert (result["verdict"], result["fixed_size"]) == ("illegal", None)


def test_a_fixed_size_on_the_middle_peg_needs_both_options(client):
    program = c_program("solve(3, 'A', 'B', 'C')")
    assert judge(client, program)["accepted_by"] == ["any-size", "to-any"]
    assert judge(client, program, "--any-size", "--to", "any")["verdict"] == "optimal"


@pytest.mark.parametrize("body, sizes", [
    ("SOLVE(n - 1)", "4"),
    ("SOLVE(n + 1)", "4"),
    ("SOLVE(n > 4 ? 4 : n)", "5-6"),
    ("SOLVE(n < 3 ? 3 : n)", "1-3"),
    ("SOLVE(1)", "1-8"),
])
def test_any_size_accepts_no_other_mistake(client, body, sizes):
    result = judge(client, c_program(body), "-n", sizes, "--any-size")
    assert result["verdict"] in ("illegal", "unfinished") and not result["fixed_size"]
