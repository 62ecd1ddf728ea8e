"""How a fix is proven and how it travels. Which mistakes get one is tested elsewhere."""

import pytest
from harness import STUDENT, Daemon, needs_root, python_solver, wait_until

SEARCH = ("--fix-time", 30)
SWAPPED = python_solver(second="target, spare, source")
MENDED = {"file": "a.py", "line": 6,
          "before": "        solve(n - 1, target, spare, source)",
          "after": "        solve(n - 1, spare, target, source)"}
SLOW = "import time; time.sleep(0.3)" + SWAPPED


@pytest.fixture
def judge(client, write):
    return lambda source, *options, name="a.py": client.json(
        "judge", "-n", "1-3", *SEARCH, *options, write(name, source), exits=None)


def submit(rpc, source):
    upload = rpc("upload.add", name="a.py", data=source.encode())["upload"]
    return rpc("job.submit", upload=upload, path="a.py",
               settings={"disks": "2-3", "fix-time": "30"})["id"]


def breaking_at(disks):
    """It has a second fault, which only that size shows."""
    return python_solver(second="target, spare, source",
                         disks=f"{{{disks}: 1}}.get(size := int(input()), size)")


def test_a_fix_changes_the_diagnosis_and_nothing_that_counts(judge, client):
    fixed, plain = judge(SWAPPED), judge(SWAPPED, "--fix-time", 0)
    assert fixed["fix"]["edits"] == [MENDED] and fixed["fix"]["tests"] == 3
    assert fixed["diagnosis"] == {"code": "second-call", "message": fixed["fix"]["message"],
                                  "file": "a.py", "line": 6}
    assert fixed["tests"][1]["diagnosis"] == fixed["diagnosis"]
    assert (plain["fix"], plain["searching"], fixed["searching"]) == (None, False, False)
    for key in "verdict", "message", "passed", "total", "review":
        assert fixed[key] == plain[key]
    assert client.json("results", fixed["id"], exits=None) == fixed


def test_a_right_program_has_no_fix(judge):
    result = judge(python_solver())
    assert (result["fix"], result["searching"]) == (None, False)


def test_a_temporary_daemon_searches(hanoi, write):
    result = hanoi.json("--temp", "judge", "-n", 2, *SEARCH, write("a.py", SWAPPED), exits=None)
    assert result["fix"]["edits"] == [MENDED]


def test_the_terminal_shows_the_verdict_while_it_searches(client, write):
    with client.spawn("judge", "-n", "2-3", *SEARCH, write("a.py", SLOW)) as judging:
        assert "illegal" in judging.stdout.readline()
        assert client.json("results", 1, exits=None)["searching"]
        rest = judging.stdout.read()
    assert rest.count(MENDED["after"].strip()) == 1 and "a.py: illegal" not in rest


@pytest.mark.parametrize("disks, is_fixed", [(3, False), (4, False), (5, False), (6, True)])
def test_a_fix_passes_every_test_and_two_larger_sizes(judge, disks, is_fixed):
    assert bool(judge(breaking_at(disks), "--fix-time", 5 + 25 * is_fixed)["fix"]) == is_fixed


def test_a_fixed_size_does_not_hide_the_mistake(judge):
    source = python_solver(second="target, spare, source", disks="3")
    result = judge(source)
    assert result["diagnosis"]["code"] == "second-call" and result["fix"]["edits"] == [MENDED]
    assert (result["fix"]["fixed_size"], result["fix"]["tests"]) == (3, 1)
    assert judge(source, "--any-size")["fix"]["fixed_size"] is None


def test_the_options_hold_for_a_fix(judge):
    assert judge(SWAPPED, "--to", "any")["fix"]["edits"] == [MENDED]
    assert judge(SWAPPED, "--call", "auto", "--recursion", "required")["fix"]["edits"] == [MENDED]
    assert judge(SWAPPED, "--recursion", "forbidden", "--fix-time", 3)["fix"] is None


def test_a_file_is_edited_under_its_own_name_and_encoding(judge):
    result = judge(("# Türme" + SWAPPED).replace("\n", "\r\n").encode("utf-16"), name="a.PY.txt")
    assert result["fix"]["edits"] == [{**MENDED, "file": "a.PY.txt"}]


def test_the_search_keeps_to_its_time(judge):
    assert judge(SWAPPED, "--fix-time", 0.001)["fix"] is None


def test_a_bad_time_is_refused(client, write):
    error = client.error("judge", "--fix-time", "soon", write("a.py", SWAPPED), exits=2)
    assert "fix-time takes a number from 0 to 3600" in error["message"]


def test_a_site_can_switch_it_off(start_daemon):
    rpc = start_daemon("--fix-time-limit", 0).rpc()
    result = rpc("job.get", id=submit(rpc, SWAPPED), wait=True)
    assert (result["fix"], result["searching"]) == (None, False)


def test_it_is_on_by_default(start_daemon, write, monkeypatch):
    monkeypatch.delenv("HANOI_FIX_TIME")
    assert start_daemon().client().json("judge", "-n", 2, write("a.py", SWAPPED), exits=None)["fix"]


def test_a_search_gives_way_to_a_job_and_begins_again(start_daemon):
    daemon = start_daemon("--workers", 1)
    rpc = daemon.rpc()
    slow = submit(rpc, SLOW)
    assert rpc("job.get", id=slow, wait=True)["searching"]
    wait_until(daemon.runners)
    assert rpc("job.get", id=submit(rpc, python_solver()), wait=True)["verdict"] == "optimal"
    assert rpc("job.get", id=slow)["searching"]
    assert rpc("job.get", id=slow, wait_for_fix=True)["fix"]["edits"] == [MENDED]


def test_a_practice_search_ends_with_its_connection(daemon):
    rpc = daemon.rpc()
    job = submit(rpc, SLOW)
    assert rpc("job.get", id=job, wait=True)["searching"]
    rpc.close()
    result = daemon.rpc()("job.get", id=job, wait_for_fix=True)
    assert (result["verdict"], result["fix"], result["searching"]) == ("illegal", None, False)
    wait_until(lambda: not daemon.runners())


def assignment(visible, hidden):
    return ("[assignment]\nname = hw1\nfix-time = 30\nreveal = fix\ndue = 2999-01-01\n"
            f"[test shown]\ndisks = {visible}\npoints = 1\n"
            f"[test secret]\ndisks = {hidden}\npoints = 1\nhidden = yes\n")


@pytest.mark.parametrize("end", [Daemon.kill, Daemon.stop])
def test_a_submissions_search_outlasts_the_daemon(daemon, client, write, end):
    client("assign", write("hw1.ini", assignment(2, 3)))
    result = client.json("submit", "hw1", write("a.py", SLOW), exits=None)
    assert result["searching"]
    end(daemon)
    fixed = daemon.start().rpc()("job.get", id=result["id"], wait_for_fix=True)
    assert fixed["fix"]["edits"] == [MENDED] and fixed["score"] == result["score"]
    assert client.json("grades", "hw1")["grades"][0]["diagnosis"] == fixed["diagnosis"]


@pytest.fixture
def hand_in(shared, write):
    """Returns what the student sees at the verdict and at the end, and what staff then see."""

    def hand_in(source, visible, hidden):
        shared.client()("assign", write("hw1.ini", assignment(visible, hidden)))
        first = shared.client(STUDENT).json("submit", "hw1", write("a.py", source), exits=None)
        staff = shared.rpc()("job.get", id=first["id"], wait_for_fix=True)
        return first, shared.rpc(STUDENT)("job.get", id=first["id"], wait_for_fix=True), staff

    return hand_in


@needs_root
def test_a_hidden_failure_shows_no_search_and_no_fix(hand_in):
    first, last, staff = hand_in(SLOW, visible=1, hidden=3)
    for seen in first, last:
        assert (seen["fix"], seen["searching"], seen["diagnosis"]) == (None, False, None)
    assert staff["fix"]["edits"] == [MENDED] and staff["fix"]["tests"] == 2


@needs_root
@pytest.mark.parametrize("source, passes_hidden", [(SWAPPED, True), (breaking_at(7), False)],
                         ids=["passes", "fails"])
def test_a_students_fix_does_not_depend_on_a_hidden_test(hand_in, source, passes_hidden):
    _, last, staff = hand_in(source, visible=2, hidden=7)
    assert last["fix"]["edits"] == [MENDED] and last["fix"]["tests"] == 1
    assert (staff["fix"] and staff["fix"]["tests"]) == (2 if passes_hidden else None)


@pytest.mark.parametrize("name, source, after", [
    ("a.py", python_solver(second="spar, target, source"), MENDED["after"]),
    ("a.c", '#include <stdio.h>\nvoid solve(int n, char from, char to, char spare) {\n'
            "    if (n == 0) return;\n    solve(n - 1, from, spar, to);\n"
            '    printf("%c -> %c\\n", from, to);\n    solve(n - 1, spare, to, from);\n}\n'
            "int main(void) { int n; scanf(\"%d\", &n); solve(n, 'A', 'C', 'B'); }\n",
     "    solve(n - 1, from, spare, to);"),
], ids=["crash", "compile-error"])
def test_a_crash_or_the_compiler_points_the_way(judge, name, source, after):
    assert [edit["after"] for edit in judge(source, name=name)["fix"]["edits"]] == [after]
