"""Values, totals and exact formats under other judges, which must agree with `judge`."""

import subprocess
import sys

import pytest
from harness import EXERCISES, arrows

HEAD = "[assignment]\nname = hw\n[test a]\npoints = 1\n"
MODEL = "# a secret method\nprint('moves:', 2 * (2 ** int(input()) - 1))\n"


def run(*command, stdin=b""):
    return subprocess.run(command, input=stdin, capture_output=True)


class Package:
    """The checker that we build stands in for the package's own, which test_export.py builds."""

    def __init__(self, hanoi, assignment):
        self.folder = hanoi.folder / "package"
        self.warnings = hanoi.json("export", "icpc", assignment, self.folder)["warnings"]
        self.checker = self.folder / "output_validators/hanoi"
        (self.checker / "hanoi-checker").symlink_to(hanoi.programs / "hanoi-checker")
        self.tests = {test.read_bytes(): test for test in self.folder.glob("data/*/*.in")}

    def accepts(self, text, output):
        test = self.tests[text]
        done = run(self.checker / "run", test, test.with_suffix(".ans"), self.folder, stdin=output)
        assert done.returncode in (42, 43), done.stderr
        return done.returncode == 42

    def passes(self, *command):
        return {text: self.accepts(text, run(*command, stdin=text).stdout) for text in self.tests}


def command_for(folder, *sources):
    if sources[0].suffix == ".py":
        return [sys.executable, *sources]
    subprocess.run(["cc", "-w", "-o", folder / "program", *sources], check=True)
    return [folder / "program"]


@pytest.mark.parametrize("name", ["count", "four-pegs", "move-k", "count-then-pairs"])
def test_a_package_passes_the_same_tests_as_judge(client, folder, name):
    assignment = EXERCISES / name / "assignment.ini"
    package = Package(client, assignment)
    [right], [wrong] = ((EXERCISES / name).glob(f"{stem}.*") for stem in ("right", "wrong"))
    assert all(package.passes(*command_for(folder, right)).values())
    result = client.json("judge", "--assignment", assignment, wrong, exits=15)
    verdicts = {test["input"].encode(): test["verdict"] in ("correct", "optimal")
                for test in result["tests"]}
    assert package.passes(*command_for(folder, wrong)) == verdicts


def test_a_packages_own_programs_fit_its_values_and_its_moves(hanoi, write, folder):
    package = Package(hanoi, write("hw.ini", HEAD + (
        "disks = 4\nstep = 10\nexpect = disk {disk}: {source} to {target}\nexact = yes\n"
        "[test b]\npoints = 1\ndisks = 12, 64\npegs = 4\nexpect = {optimum}\n"
        "[test c]\npoints = 1\ndisks = 2\nnotation = arrows\ntotal = last\nexact = yes\n")))
    answers = {text: test.with_suffix(".ans").read_text() for text, test in package.tests.items()}
    assert answers == {b"4 10\n": "disk 2: B to A\n", b"12\n": "81\n", b"64\n": "18433\n",
                       b"2\n": arrows(2) + "3\n"}
    model = command_for(folder, *package.folder.glob("submissions/accepted/model/*.c"))
    assert all(package.passes(*model).values())
    silent = command_for(folder, *package.folder.glob("submissions/wrong_answer/*.c"))
    assert not any(package.passes(*silent).values())
    assert not package.accepts(b"4 10\n", b"disk 2:  B to A\n")
    assert not package.accepts(b"2\n", arrows(2).encode())
    validator = sys.executable, package.folder / "input_validators/form/main.py"
    for text in package.tests:
        assert [run(*validator, stdin=each).returncode for each in (text, text + b"\n")] == [42, 43]


@pytest.mark.parametrize("cases, text", [
    ("eof", b"1\n12\n"), ("count", b"2\n1\n12\n"), ("until 0", b"1\n12\n0\n")])
def test_cases_become_one_test(hanoi, write, cases, text):
    package = Package(hanoi, write("hw.ini", HEAD + (
        f"disks = 1, 12\nallow = adjacent\nexpect = {{optimum}}\nexact = yes\ncases = {cases}\n")))
    assert list(package.tests) == [text]
    outputs = b"2 \r\n531440", b"2\n", b"2 531440\n", b"2\n531440\n0\n"
    assert [package.accepts(text, each) for each in outputs] == [True, False, False, False]


def test_a_package_has_the_teachers_answers_but_not_the_program(client, write):
    write("model.py", MODEL)
    package = Package(client, write("hw.ini", HEAD + "disks = 2-3\nexpect-from = model.py\n"))
    outputs = b"moves:\n  6", b"moves: 7\n", b"6\n", b"moves: 6 6\n"
    assert [package.accepts(b"2\n", each) for each in outputs] == [True, False, False, False]
    assert package.accepts(b"3\n", b"moves: 14\n")
    files = [path for path in package.folder.rglob("*") if path.is_file() and not path.is_symlink()]
    assert not any(b"secret method" in path.read_bytes() or b"model.py" in path.read_bytes()
                   for path in files)


def test_the_teachers_program_answers_all_the_cases(client, write):
    write("model.py", "import sys\nfor line in sys.stdin:\n    print(2 * int(line))\n")
    package = Package(client, write(
        "hw.ini", HEAD + "disks = 1-3\ncases = eof\nexpect-from = model.py\n"))
    outputs = b"2 4 6", b"2\n4\n", b"6\n"
    assert [package.accepts(b"1\n2\n3\n", each) for each in outputs] == [True, False, False]


@pytest.mark.parametrize("format", ["icpc", "gradescope"])
def test_a_teachers_program_that_fails_is_not_exported(client, write, folder, format):
    write("model.py", "print(1 // 0)\n")
    assignment = write("hw.ini", HEAD + "disks = 2\nexpect-from = model.py\n")
    assert client.error("export", format, assignment, "out")["code"] == "expect-from"
    assert not (folder / "out").exists()


@pytest.mark.parametrize("text, cause", [
    ("cases = count", "leave 'cases' out"),
    ("cases = eof\nexpect = {optimum}", "add 'exact = yes'"),
    ("input = {disks}\\n{from-stacks}", "only from {from} and {to}"),
    ("expect = {optimum}\ncall = f({disks})", "leave 'call' out"),
    ("expect = {optimum}\nexact = yes\ninput = go", "the same as in [test a]"),
])
def test_what_a_package_cannot_ask_is_refused(hanoi, write, text, cause):
    error = hanoi.error("export", "icpc", write("hw.ini", HEAD + text + "\n"), "out")
    assert error["code"] == "unsupported" and cause in error["message"]


def test_the_statement_has_the_description_and_does_not_ask_for_moves(hanoi, folder):
    hanoi("export", "icpc", EXERCISES / "move-k/assignment.ini", "out")
    statement = (folder / "out/problem.txt").read_text()
    assert "print move number k" in statement and "Print the moves" not in statement


@pytest.mark.parametrize("host, files", [
    ("testlib", "in out ans"), ("dmoj", "in out ans"), ("hustoj", "in ans out"),
    ("tpj", "in ans out")])
@pytest.mark.parametrize("options, right, wrong", [
    (["--expect", "{disk} {source} {target}"], "Disk 2 goes from B to A.", "2 A B"),
    (["--expect", "{disk}: {source}", "--exact"], "2: B ", "2 : B"),
    (["--compare"], "2\nB\nA", "2 B A 2"),
    (["--compare", "--exact"], "2 B A", "2 A B"),
])
def test_a_checker_judges_values(hanoi, write, folder, host, files, options, right, wrong):
    write("data/in", "4 10\n")
    write("data/ans", "2 B A\n")
    paths = [folder / (name if name == "out" else f"data/{name}") for name in files.split()]
    for output, accepted in (right, True), (wrong, False):
        write("out", output)
        done = run(hanoi.programs / "hanoi-checker", host, *options, *paths)
        assert done.returncode in ((0,) if accepted else (1, 2)), done.stderr


@pytest.mark.parametrize("options, text, cause", [
    (["--step", "3"], "4", "cannot take --step"),
    (["--cases", "eof"], "4", "cannot take --cases"),
    (["--expect-from", "model.py"], "4", "cannot take --expect-from"),
    (["--expect", "{optimum}", "--total", "last"], "4", "--total cannot be used with --expect"),
    (["--compare", "--pegs", "4"], "4", "--pegs cannot be used with --compare"),
    (["--expect", "{case}: {optimum}"], "4", "has {case}"),
    (["--expect", "{best}"], "4", "{best}"),
    (["--expect", "{disk}"], "4", "there is no step"),
    (["--expect", "{disk}"], "4 16", "past the end"),
    (["--input", "{disks} {step}"], "4 3", "needs --expect"),
])
def test_a_checker_ignores_no_option(hanoi, write, options, text, cause):
    files = write("in", text), write("out", "1"), write("ans", "1")
    assert cause in hanoi("checker", "testlib", *options, *files, exits=3).stderr
