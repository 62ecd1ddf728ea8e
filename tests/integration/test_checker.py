"""Each online judge's convention, through `hanoi checker` and through the static program."""

import os
import runpy
import shutil
import signal
import subprocess
import sys
from collections import namedtuple
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from harness import TOP, arrows, wait_until

Host = namedtuple("Host", "arguments accept wrong malformed")
HOSTS = {
    "testlib": Host(["in", "out", "ans"], 0, 1, 2),
    "icpc": Host(["in", "ans", "feedback"], 42, 43, 43),
    "cms": Host(["in", "ans", "out"], 0, 0, 0),
    "dmoj": Host(["in", "out", "ans"], 0, 1, 1),
    "hustoj": Host(["in", "ans", "out"], 0, 1, 1),
}
FAILED = 3
ILLEGAL = "A -> C\nA -> C\n"
DETOUR = "A -> B\nB -> A\n" + arrows(3)
each_host = pytest.mark.parametrize("host", HOSTS)


@pytest.fixture
def call(folder, write):
    """Runs a command on a test and an output. The jury's answer is right, and must not count."""
    (folder / "feedback").mkdir()

    def call(command, test, output):
        write("in", test), write("out", output), write("ans", arrows(3))
        with (folder / "out" if "icpc" in str(command) else Path(os.devnull)).open() as stdin:
            return subprocess.run(command, cwd=folder, stdin=stdin, capture_output=True, text=True)

    return call


@pytest.fixture(params=["hanoi", "static"])
def program(request, programs):
    if request.param == "static":
        return [programs / "hanoi-checker"]
    return [programs / "hanoi", "checker"]


@pytest.fixture
def check(program, call):
    def check(host, test, output, *more):
        return call([*program, host, *HOSTS[host].arguments, *more], test, output)

    return check


def message_of(host, done, folder):
    if host == "icpc":
        return (folder / "feedback/judgemessage.txt").read_text()
    return done.stdout if host == "dmoj" else done.stderr


@each_host
def test_a_right_answer_is_accepted(check, host, folder):
    done = check(host, "3\n", arrows(3))
    assert done.returncode == HOSTS[host].accept
    assert message_of(host, done, folder) == "optimal: solved optimally in 7 moves\n"
    assert host != "cms" or done.stdout == "1.0\n"


@each_host
@pytest.mark.parametrize("output, code, start", [
    (ILLEGAL, "wrong", "illegal at move 2 (line 2): Move 2 puts disk 2 on disk 1"),
    (DETOUR, "wrong", "suboptimal"),
    (arrows(2), "wrong", "unfinished"),
    (arrows(3) + "C -> A\n", "wrong", "unfinished"),
    ("7\n", "malformed", "unreadable"),
    ("", "malformed", "unreadable"),
], ids=["illegal", "detour", "smaller", "goes-on", "count", "empty"])
def test_a_wrong_answer_is_rejected(check, host, folder, output, code, start):
    done = check(host, "3\n", output)
    assert done.returncode == getattr(HOSTS[host], code)
    assert message_of(host, done, folder).startswith(start)
    assert host != "cms" or done.stdout == "0.0\n"


@each_host
@pytest.mark.parametrize("test", [
    "", "three", "0", "65", "-3", "3 4", "3\nAAA", "3\nAA\nCCC", "3\nAAA\nDDD", "3\nA\nC\nB", "3\0",
    pytest.param("3" + " " * 20000, id="huge"),
])
def test_a_broken_test_file_is_our_failure(check, host, test):
    done = check(host, test, arrows(3))
    assert (done.returncode, done.stdout) == (FAILED, "")
    assert done.stderr.startswith("hanoi")


@each_host
def test_a_usage_error_is_our_failure(program, call, host):
    arguments = HOSTS[host].arguments
    for words in (
        [], arguments[:2], [*arguments, "a", "b", "c"], ["missing", *arguments[1:]],
        [*arguments, "--peg=4"], [*arguments, "--pegs"], [*arguments, "--pegs=9"],
        [*arguments, "--strict=1"], [*arguments, "--notation=none"], [*arguments, "--disks=3"],
        ["in", "missing", "missing"],
    ):
        done = call([*program, host, *words], "3", arrows(3))
        assert (done.returncode, done.stdout) == (FAILED, ""), words
        assert done.stderr.startswith("hanoi")


def test_so_is_a_missing_or_unknown_host(program, call):
    assert call(program, "3", arrows(3)).returncode == FAILED
    done = call([*program, "kattis", "in", "out", "ans"], "3", arrows(3))
    assert done.returncode == FAILED and "not 'kattis'" in done.stderr


@pytest.mark.parametrize("test, output, options, code", [
    ("\ufeff 3 \r\n\r\n", arrows(3), [], 0),
    ("3\r\n".encode("utf-16"), arrows(3).encode("utf-16"), [], 0),
    ("2\nBA\nCC\n", "A -> C\nB -> C\n", [], 0),
    ("2\nBA\nCC\n", arrows(2), [], 1),
    ("1", "A -> B\n", [], 1),
    ("1", "A -> B\n", ["--to", "any"], 0),
    ("1\nA\nany", "A -> B\n", [], 0),
    ("1\nA\nC", "A -> B\n", ["--to", "any"], FAILED),
    ("1", "A -> D\n", ["--pegs=4"], 0),
    ("1", "A -> C\n", ["--allow", "adjacent"], 1),
    ("1", "x -> z\n", ["--labels", "z,y,x"], 1),
    ("1", "1\n1 3\n", ["--notation", "pairs", "--strict"], 0),
    ("3", "Hello\n" + arrows(3), ["--strict"], 2),
    ("3", arrows(2) + "Wait, no.\n" + arrows(3), ["--last"], 0),
    ("3", arrows(3) + "Wait, no.\n" + arrows(2), ["--last"], 1),
    ("3", DETOUR, ["--any-length"], 0),
    ("3", arrows(2), ["--any-length"], 1),
    ("1\n3\n", arrows(3), ["--input", r"1\n{disks}"], 0),
    ("2\n3\n", arrows(3), ["--input", r"1\n{disks}"], FAILED),
    ("4 1 AB,BC,CD,DA", "A->B\nB->C\nC->D\n", ["--input", "{pegs} {n} {allow}"], 0),
    ("go", arrows(3), ["--input", "go"], FAILED),
    ("20", "A -> B\n", ["--pegs", "4", "--allow", "cyclic"], FAILED),
    ("3", arrows(3), ["--testset", "tests", "--group", "1"], 0),
])
def test_the_puzzle_comes_from_the_file_and_the_options(check, test, output, options, code):
    assert check("testlib", test, output, *options).returncode == code


def test_testlibs_report_is_text_or_xml(check, folder):
    assert check("testlib", "3", ILLEGAL, "report").returncode == 1
    assert (folder / "report").read_text().startswith("illegal")
    check("testlib", "3", "<&\uffff\n" + arrows(3), "--strict", "--", "report", "-appes")
    result = ElementTree.parse(folder / "report").getroot()
    assert result.get("outcome") == "presentation-error" and "<&" in result.text


def test_a_team_learns_the_verdict_and_nothing_of_the_test(check, folder):
    check("icpc", "3", ILLEGAL)
    assert (folder / "feedback/teammessage.txt").read_text() == "illegal\n"


def test_cms_gets_no_character_that_it_refuses(check):
    done = check("cms", "3", "¡Hola, año!\n" + arrows(3), "--strict")
    assert done.stdout == "0.0\n" and "?Hola, año!" in done.stderr


def test_a_checker_that_runs_out_of_time_does_not_seem_to_accept(program, write, folder):
    write("in", "3")
    command = [*program, "hustoj", "in", "ans", "/dev/stdin"]
    with subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE) as checker:
        status = Path(f"/proc/{checker.pid}/status")
        wait_until(lambda: int(status.read_text().partition("SigCgt:")[2].split()[0], 16)
                   >> signal.SIGALRM - 1 & 1)
        checker.send_signal(signal.SIGALRM)
        assert checker.wait() == FAILED


def test_json_gives_the_report_and_keeps_the_exit_code(hanoi, write):
    files = write("in", "3"), "ans", "feedback"
    report = hanoi.json("checker", "icpc", *files, stdin=DETOUR, exits=43)
    assert (report["accepted"], report["verdict"], report["moves"]) == (False, "suboptimal", 9)
    assert hanoi.error("checker", "icpc", exits=FAILED)["code"] == "usage"


@pytest.mark.parametrize("name, host", [
    *((f"hanoi-checker-{host}", host) for host in HOSTS), ("spj", "hustoj"), ("tpj", "testlib")])
def test_the_static_program_knows_its_host_by_its_name(programs, folder, call, name, host):
    command = [shutil.copy(programs / "hanoi-checker", folder / name), *HOSTS[host].arguments]
    assert call(command, "3", arrows(3)).returncode == HOSTS[host].accept
    done = call(command, "3", ILLEGAL)
    assert done.returncode == HOSTS[host].wrong
    assert message_of(host, done, folder).startswith("illegal")


@pytest.mark.parametrize("order", [1, -1], ids=["answer-first", "output-first"])
@pytest.mark.parametrize("data, work, jury", [
    ("data/1000", "run0", arrows(3)), ("data/1000", "run0", ""), (".", ".", arrows(3)),
], ids=["hustoj", "empty-answer", "one-folder"])
def test_tpj_judges_the_solver_in_either_order(programs, folder, write, order, data, work, jury):
    tpj = shutil.copy(programs / "hanoi-checker", folder / "tpj")
    test, answer = write(f"{data}/1.in", "3\n"), write(f"{data}/1.out", jury)
    for output, code in (arrows(3), 0), (ILLEGAL, 1), (DETOUR, 1), ("", 2):
        files = [folder / answer, folder / write(f"{work}/user.out", output)][::order]
        assert subprocess.run([tpj, folder / test, *files]).returncode == code


@pytest.mark.parametrize("kind", ["batch", "outputonly"])
def test_cms_may_pass_the_kind_of_test(check, kind):
    assert check("cms", "3", arrows(3), kind).stdout == "1.0\n"
    assert check("cms", "3", ILLEGAL, kind).stdout == "0.0\n"


def test_the_python_checker_for_dmoj(programs, folder, monkeypatch):
    result = namedtuple("CheckerResult", "passed points extended_feedback")
    monkeypatch.setitem(sys.modules, "dmoj.result", SimpleNamespace(CheckerResult=result))
    monkeypatch.setitem(sys.modules, "dmoj.error", SimpleNamespace(InternalError=LookupError))
    shutil.copy(programs / "hanoi-checker", folder)
    module = runpy.run_path(shutil.copy(TOP / "docs/examples/dmoj_checker.py", folder))

    def check(test, output):
        return module["check"](output.encode(), arrows(3).encode(), judge_input=test,
                               point_value=5, case_position=0)

    assert check(b"3\n", arrows(3))[:2] == (True, 5)
    wrong = check(b"3\n", ILLEGAL * 100000)
    assert wrong[:2] == (False, 0) and wrong.extended_feedback.startswith("illegal")
    with pytest.raises(LookupError, match="number of disks"):
        check(b"three", arrows(3))


def test_the_name_checker_means_cms_only_with_cmss_files(programs, folder, call):
    checker = shutil.copy(programs / "hanoi-checker", folder / "checker")
    assert call([checker, "in", "correct_output.txt", "out"], "3", arrows(3)).stdout == "1.0\n"
    assert call([checker, "in", "out", "ans"], "3", ILLEGAL).returncode == FAILED


def test_the_static_program_needs_no_library_and_little_memory(hanoi, programs, write):
    assert b"INTERP" not in subprocess.check_output(["readelf", "-l", programs / "hanoi-checker"])
    command = ["prlimit", f"--as={32 << 20}", programs / "hanoi-checker", "dmoj", write("in", "23"),
               "/dev/stdin", "ans"]
    with hanoi.spawn("solve", "-n", 23, "--notation", "sentences") as solver:
        said = subprocess.check_output(command, stdin=solver.stdout, cwd=hanoi.folder, text=True)
    assert said.startswith("optimal")
