"""Problem packages and JUnit files, used as their hosts use them."""

import subprocess
import sys
from xml.etree import ElementTree

import pytest
from harness import EXERCISES, arrows, credentials, needs_root, python_solver

EXAMPLE = EXERCISES / "print-moves/assignment.ini"
HEAD = "[assignment]\nname = hw\n"
VARIED = HEAD + r"""
title = Türme & "Pegs" 100%
[test classic]
disks = 1-3
points = 1
[test four pegs]
disks = 5
pegs = 4
input = {pegs} "pegs"\n{disks}
notation = pairs
strict = yes
points = 1
[test scrambled]
disks = 5
random = 7
allow = cyclic
labels = X,Y,Z
points = 1
[test secret]
disks = 4
to = any
notation = it's $HOME {from} => {to}
solved-share = 100%
hidden = yes
time-limit = 2.5
points = 1
"""


def group(*lines, name="a"):
    return "\n".join([f"[test {name}]", "points = 1", *lines, ""])


def run(*command, stdin):
    return subprocess.run(command, input=stdin, capture_output=True)


def test_a_package_builds_and_judges_by_each_tests_own_rules(hanoi, write, folder):
    hanoi("export", "icpc", write("hw.ini", VARIED), "hw")
    package = folder / "hw"
    checker = package / "output_validators/hanoi"
    assert all(path.is_file() for path in checker.iterdir()), "DOMjudge drops subfolders"
    subprocess.run(["./build"], cwd=checker, check=True)
    programs = {}
    for source in package.glob("submissions/*/*"):
        files = list(source.glob("*.c")) or [source]
        programs[folder / source.stem] = 42 if source.parent.name == "accepted" else 43
        subprocess.run(["cc", "-std=gnu17", "-o", folder / source.stem, *files], check=True)
    assert sorted(programs.values()) == [42, 43, 43]

    def check(test, output):
        return run(checker / "run", test, test.with_suffix(".ans"), folder, stdin=output).returncode

    def validate(text):
        return run(sys.executable, package / "input_validators/form/main.py", stdin=text).returncode

    tests = {test.read_bytes(): test for test in package.glob("data/*/*.in")}
    assert len(tests) == 6
    for text, test in tests.items():
        assert (validate(text), validate(text + b"\n"), validate(b"0" + text)) == (42, 43, 43)
        assert check(test, test.with_suffix(".ans").read_bytes()) == 42
        for program, code in programs.items():
            assert check(test, run(program, stdin=text).stdout) == code

    detour = "A -> B\nB -> A\n"
    assert check(tests[b"3\n"], (detour + arrows(3)).encode()) == 43
    to_middle = (detour + arrows(4)).translate(str.maketrans("BC", "CB")).replace("->", "=>")
    worded = "".join(f"it's $HOME {line}\n" for line in to_middle.splitlines())
    assert check(tests[b"4\n"], worded.encode()) == 42
    four_pegs = tests[b'4 "pegs"\n5\n']
    assert check(four_pegs, b"Hello\n" + four_pegs.with_suffix(".ans").read_bytes()) == 43
    assert check(folder / write("new.in", "6\n"), arrows(6).encode()) == 3


def test_the_accepted_solution_leaves_room_for_a_table_of_tests(hanoi, write, folder):
    """The format's limit is 128 KiB."""
    hanoi("export", "icpc", write("hw.ini", VARIED), "hw")
    assert sum(path.stat().st_size for path in folder.glob("hw/submissions/*/*/*")) < 122 << 10


def test_an_accepted_solution_past_the_limit_is_warned_of(client, write):
    write("model.py", "print('1 ' * 20000)\n")
    text = HEAD + group("disks = 2", "expect-from = model.py")
    assert "may take only 128" in client("export", "icpc", write("hw.ini", text), "hw").stderr


@needs_root
@pytest.mark.parametrize("mode", [0o755, 0o644])
def test_domjudge_builds_as_a_user_who_owns_no_file(hanoi, write, folder, mode):
    hanoi("export", "icpc", write("hw.ini", HEAD + group("disks = 3")), "hw")
    checker = folder / "hw/output_validators/hanoi"
    for source in checker.glob("*.c"):  # the test above builds the real ones
        source.unlink()
    (checker / "main.c").write_text("int main(void) { return 42; }")
    (checker / "run").chmod(mode)
    checker.chmod(0o777)
    subprocess.run(["./build"], cwd=checker, check=True, env={"PATH": "/usr/bin:/bin"},
                   **credentials(65534))
    assert run(checker / "run", stdin=b"").returncode == 42


def test_a_package_states_the_visible_tests_and_the_limits(hanoi, write, folder):
    result = hanoi.json("export", "icpc", write("hw.ini", VARIED), "hw")
    files = {str(path.relative_to(folder / "hw")): path.read_text()
             for path in (folder / "hw").rglob("*") if path.is_file()}
    assert sorted(result["files"]) == sorted(files)
    assert files["problem.yaml"].startswith('name: "Türme & \\"Pegs\\" 100%"\nvalidation: custom\n')
    assert files["domjudge-problem.ini"] == "timelimit = 2.5\n"
    assert (files["data/sample/003.in"], files["data/sample/003.ans"]) == ("3\n", arrows(3))
    statement = files["problem_statement/problem.en.tex"]
    assert statement.startswith('\\problemname{Türme \\& "Pegs" 100\\%}')
    for text in statement, files["problem.txt"]:
        assert "X,Y,Z" in text and "secret" not in text and "HOME" not in text


def test_the_output_limit_grows_with_the_puzzle(hanoi, write, folder):
    result = hanoi.json("export", "icpc", write("hw.ini", HEAD + group("disks = 3, 23")), "hw")
    assert "  output: 512\n" in (folder / "hw/problem.yaml").read_text()
    assert any("left empty" in warning for warning in result["warnings"])


@pytest.mark.parametrize("text, cause", [
    ("with = hw.ini\n" + group(), "leave out 'with'"),
    (group("random = student"), "needs a seed"),
    (group("encoding = GBK"), "leave out 'encoding'"),
    (group("notation = stacks"), "notation stacks"),
    (group("disks = 26"), "the most for a package"),
    (group("disks = 20", "pegs = 4", "allow = cyclic"), "search"),
    (group("input = go"), "must give the size"),
    (group("call = auto"), "leave 'call' out of [test a]"),
    (group("answer = returned"), "leave 'answer' out"),
    (group("recursion = forbidden"), "leave 'recursion' out"),
    (group("lenient = yes"), "leave 'lenient' out"),
    (group("disks = 1", "input = {disks}1"), "does not fit"),
    (group("disks = 12", "output-limit = 0.01"), "past the output-limit"),
    (group("disks = 21", "output-limit = 1"), "past the output-limit"),
    (group("disks = 21", "notation = stacks"), "notation stacks"),
    (group() + group("pegs = 4", name="b"), "the same as in [test a]"),
])
def test_what_a_package_cannot_do_is_refused(hanoi, write, folder, text, cause):
    error = hanoi.error("export", "icpc", write("hw.ini", HEAD + text), "hw")
    assert error["code"] == "unsupported" and cause in error["message"]
    assert not (folder / "hw").exists()


@pytest.mark.parametrize("format, lost", [
    ("icpc", ["Points", "languages", "any-size", "wall-limit", "solved-share", "one time-limit"]),
    ("gradescope", ["timeout", "memory-limit"]),
])
def test_what_is_left_out_is_named(hanoi, write, format, lost):
    text = HEAD + "due = 2001-01-01\nlate-penalty = 5%\nattempts = 2\ncount = last\nlanguages = c\n"
    text += group("any-size = yes", "wall-limit = 100", "solved-share = 50%", "memory-limit = 900")
    text += group("disks = 9", "time-limit = 1", name="b")
    said = hanoi("export", format, write("hw.ini", text), "hw").stderr
    for word in "deadline is not", "late-penalty", "attempts", "'count'", *lost:
        assert word in said


@pytest.mark.parametrize("format", ["icpc", "gradescope"])
def test_an_export_overwrites_nothing(hanoi, write, folder, format):
    write("mine/setup.sh", "mine")
    assert hanoi.error("export", format, EXAMPLE, "mine")["code"] == "exists"
    assert "Not a directory" in hanoi.error("export", format, EXAMPLE, "mine/setup.sh")["message"]
    assert [path.read_text() for path in (folder / "mine").iterdir()] == ["mine"]
    (folder / "empty").mkdir()
    assert hanoi.json("export", format, EXAMPLE, "empty")["format"] == format


def test_mistakes_in_an_export_are_usage_errors(hanoi, write):
    assert "not 'moodle'" in hanoi("export", "moodle", EXAMPLE, "out", exits=2).stderr
    hanoi("export", "icpc", EXAMPLE, exits=2)
    bad = write("hw.ini", HEAD + group("disks = 99"))
    assert "hw.ini:5:" in hanoi("export", "icpc", bad, "out", exits=2).stderr


def junit(client, *arguments, exits):
    client("judge", "--junit", "out.xml", *arguments, exits=exits)
    suites = list(ElementTree.parse(client.folder / "out.xml").getroot())
    for suite in suites:
        for count, tag in ("tests", "testcase"), ("failures", "failure"), ("errors", "error"):
            assert int(suite.get(count)) == len(list(suite.iter(tag)))
    return suites


def outcomes(suite):
    return {case.get("name"): [(each.tag, each.get("type")) for each in case] for case in suite}


def test_junit_fails_whatever_fails(client, write):
    right, swapped, fixed, broken, spinner, missing = junit(
        client, "--json", "-n", "1-2", "--time-limit", "0.3",
        write("right.py", python_solver()),
        write("swapped.py", python_solver(second="target, spare, source")),
        write("three.py", python_solver(disks="3")),
        write("broken.c", "int main() { oops }"),
        write("spinner.py", "while True: pass"),
        "missing.py", exits=1)
    assert outcomes(right) == {"1 disk": [], "2 disks": []}
    assert outcomes(swapped) == {"1 disk": [], "2 disks": [("failure", "illegal")]}
    assert outcomes(fixed)["the program"] == [("failure", "fixed-size")]
    assert outcomes(broken) == {"the program": [("failure", "compile-error")]}
    assert "oops" in broken.find("*/failure").text
    assert outcomes(spinner) == {"1 disk": [("failure", "time-limit")],
                                 "2 disks": [("skipped", None)]}
    assert outcomes(missing) == {"the program": [("error", "system")]}


def test_junit_names_an_assignments_groups(client, write):
    suite, = junit(client, "--assignment", EXAMPLE, write("right.py", python_solver()), exits=0)
    assert list(outcomes(suite))[-2:] == ["small: 4 disks", "large: 12 disks"]


def test_junit_is_well_formed_whatever_was_printed_or_named(client, write):
    noise = b"]]></x>&\"'\x00\x01\x1b[31m\xff\xed\xa0\x80\xef\xbf\xbe\xef\xbf\xbf"
    source = f"import os\nos.write(1, {noise})\nos.write(2, {noise})\nos._exit(1)"
    suite, = junit(client, "-n", "2", write("<a&\"b\x01\uffff>.py", source), exits=14)
    assert suite.get("name").startswith('<a&"b')
    assert "]]></x>&\"'" in suite.find("*/failure").text


def test_a_statement_shows_the_notation_that_it_asks_for(hanoi, write, folder):
    hanoi("export", "icpc", write("hw.ini", HEAD + group("notation = pairs")), "hw")
    assert "printed as:\n3\n1 2\n1 3\n2 3\n" in (folder / "hw/problem.txt").read_text()
