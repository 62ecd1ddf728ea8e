"""The exported autograder's own scripts, run in a folder that stands for /autograder."""

import json
import os
import shutil
import subprocess

import pytest
from harness import EXERCISES, TOP, needs_root, python_solver
from optional import not_sanitized

pytestmark = needs_root

HEAD = "[assignment]\nname = hw\nlanguages = python, c\n"
GROUPS = """
[test small]
disks = 1-4
points = 40
scoring = each
[test unseen]
disks = 7
points = 60
hidden = yes
"""


class Container:
    """Its apt-get installs nothing. Its bwrap fails, as in a container without user namespaces."""

    def __init__(self, hanoi, write):
        self.hanoi, self.write = hanoi, write
        self.root = hanoi.folder / "autograder"
        self.source = self.root / "source"
        self.env = {**hanoi.env, "PATH": f"{hanoi.folder}/bin:{os.environ['PATH']}"}
        for name, line in ("apt-get", "true"), ("bwrap", "echo not permitted >&2; exit 1"):
            (hanoi.folder / write(f"bin/{name}", f"#!/bin/sh\n{line}\n")).chmod(0o755)

    def upload(self, text):
        self.hanoi("--temp", "export", "gradescope", self.write("course/hw.ini", text), self.source)
        shutil.copy(self.source / "run_autograder", self.root)
        (self.root / "results").mkdir()
        (self.root / "results").chmod(0o777)

    def skip_setup(self):
        (self.source / "build").symlink_to(self.hanoi.programs)
        (self.source / "broken-languages.json").write_text("[]")

    def run(self, *command, **variables):
        return subprocess.run(command, cwd=self.root, env={**self.env, **variables},
                              capture_output=True, text=True)

    def grade(self, files, user=1):
        """The results, or None if the autograder failed."""
        shutil.rmtree(self.root / "submission", ignore_errors=True)
        (self.root / "submission").mkdir()
        for name, content in files.items():
            self.write(f"autograder/submission/{name}", content)
        self.write("autograder/submission_metadata.json", json.dumps({"users": [{"id": user}]}))
        self.done = self.run("./run_autograder")
        results = self.root / "results/results.json"
        assert results.exists() == (self.done.returncode == 0), self.done.stderr
        return json.loads(results.read_text()) if results.exists() else None


@pytest.fixture
def container(hanoi, write):
    return Container(hanoi, write)


@pytest.fixture
def ready(container):
    container.upload(HEAD + GROUPS)
    container.skip_setup()
    return container


def scores(results):
    return [test["score"] for test in results["tests"]]


@not_sanitized
def test_setup_builds_a_working_judge_from_the_export_alone(container):
    container.upload(HEAD + GROUPS)
    done = container.run("bash", "source/setup.sh", HANOI_MESON_OPTIONS="--buildtype=plain "
                         "-Doptimization=0 -Ddebug=false")
    assert done.returncode == 0, done.stderr
    results = container.grade({"solver.py": python_solver()})
    assert [(test["name"], test["score"], test["max_score"], test["status"], test["visibility"])
            for test in results["tests"]] == [("small", 40, 40, "passed", "visible"),
                                              ("unseen", 60, 60, "passed", "after_due_date")]
    assert {each["output_format"] for each in [results, *results["tests"]]} == {"text"}


def test_setup_refuses_a_language_that_does_not_exist(container):
    container.upload("[assignment]\nname = hw\nlanguages = cobol\n" + GROUPS)
    container.skip_setup()
    done = container.run("python3", "source/autograder.py", "prepare")
    assert done.returncode == 1 and "no language called cobol" in done.stderr


def test_a_wrong_program_gets_its_points_and_its_bug(ready):
    results = ready.grade({"solver.py": python_solver(second="target, spare, source")})
    assert scores(results) == [10, 0]
    assert "2 disks: illegal at move 3" in results["tests"][0]["output"]
    assert "Probable bug" in results["tests"][0]["output"]


@pytest.mark.parametrize("level, count", [("verdict", 0), ("hint", 1), ("line", 2), ("fix", 3)])
def test_students_are_told_what_the_assignment_reveals(container, level, count):
    container.upload(f"{HEAD}reveal = {level}\nfix-time = 20\n{GROUPS}")
    container.skip_setup()
    said = json.dumps(container.grade({"a.py": python_solver(second="target, spare, source")}))
    signs = ["Probable bug", "line 6", "n - 1, spare, target, source"]
    assert [sign for sign in signs if sign in said] == signs[:count]


def test_the_sandbox_is_used_where_it_can_be(ready, folder):
    ready.grade({"solver.py": python_solver()})
    assert "no sandbox" in ready.done.stdout
    (folder / "bin/bwrap").unlink()
    assert scores(ready.grade({"solver.py": python_solver()})) == [40, 60]
    assert "no sandbox" not in ready.done.stdout


def test_work_that_cannot_run_scores_zero_and_is_told_why(ready):
    results = ready.grade({"solver.c": "int main() { oops }"})
    assert scores(results) == [0, 0] and "oops" in results["output"]
    results = ready.grade({})
    assert results["score"] == 0 and "no files" in results["output"]


def test_one_search_finds_all_work_that_was_not_judged(ready):
    ambiguous = python_solver(pegs='"oak", "elm", "fir"')
    download = {"one_1001_5001_a.py": "", "two_1002_5002_a.py": ""}
    for files in {}, {"a.pdf": "%PDF-1.4"}, {"a.py": ambiguous}, download:
        assert "For review (not-judged)" in json.dumps(ready.grade(files)), files
    assert "not-judged" not in json.dumps(ready.grade({"a.py": "print('hello')"}))


def test_a_hidden_failure_shows_nowhere_else(ready):
    def visible(source):
        results = ready.grade({"solver.py": source})
        return results["output"], results["tests"][0], scores(results)[1]

    right = visible(python_solver())
    assert visible(python_solver(disks="min(int(input()), 6)")) == (*right[:2], 0)


def test_a_program_can_reach_neither_the_tests_nor_the_results(ready):
    attempts = f"""
for name, mode in ("source/assignment.ini", "r"), ("results/results.json", "w"):
    try:
        open("{ready.root}/" + name, mode)
    except PermissionError:
        continue
    raise SystemExit
"""
    assert scores(ready.grade({"solver.py": attempts + python_solver()})) == [40, 60]


def test_our_failure_gives_no_score(ready, programs):
    right = {"solver.py": python_solver()}
    assert ready.grade(right)
    (ready.source / "broken-languages.json").write_text('["c"]')
    assert ready.grade({"solver.c": "int main() {}"}) is None
    (ready.source / "build").unlink()
    shutil.copytree(programs, ready.source / "build", ignore=lambda *_: ["hanoi-init"])
    assert ready.grade(right) is None and "the judge failed" in ready.done.stderr


def test_the_teachers_files_go_along(container, write):
    example = TOP / "docs/examples/driver"
    write("driver.py", (example / "driver.py").read_text())
    container.upload(HEAD + "with = ../driver.py\n" + GROUPS)
    container.skip_setup()
    (container.hanoi.folder / "driver.py").unlink()
    assert scores(container.grade({"answer.py": (example / "answer.py").read_text()})) == [40, 60]


def test_a_function_and_its_recursion_are_graded(container):
    example = EXERCISES / "recursive-function"
    container.upload((example / "assignment.ini").read_text())
    container.skip_setup()
    right, loop = (container.grade({name: (example / name).read_text()})
                   for name in ("right.py", "wrong.py"))
    assert (scores(right), scores(loop)) == ([70, 30], [70, 0])
    assert 'called like this: hanoi(' in right["tests"][0]["output"]
    assert "recurs" in loop["tests"][1]["output"]
    missing = container.grade({"a.py": python_solver()})
    assert scores(missing) == [0, 0] and "hanoi(disks, source" in missing["tests"][0]["output"]


def test_the_teachers_program_gives_the_answers_and_stays_hidden(container, write):
    write("model.py", "# a secret method\nprint(2 * (2 ** int(input()) - 1))\n")
    container.upload(HEAD + "expect-from = ../model.py\n" + GROUPS)
    container.skip_setup()
    (container.hanoi.folder / "model.py").unlink()
    assert container.run("python3", "-I", "source/autograder.py", "prepare").returncode == 0
    assert scores(container.grade({"a.py": "print(2 ** (int(input()) + 1) - 2)"})) == [40, 60]
    listing = "import os, sys\nprint(2)\nprint(*os.walk('.'), file=sys.stderr)"
    results = container.grade({"a.py": listing})
    assert scores(results) == [10, 0] and "'a.py'" in str(results)
    assert "model.py" not in str(results) and "secret method" not in str(results)


def test_steps_and_cases_are_graded(container):
    example = EXERCISES / "move-k"
    text = (example / "assignment.ini").read_text()
    container.upload(text.replace("[test large]", "[test large]\ncases = until 0 0"))
    container.skip_setup()
    results = container.grade({"a.py": (example / "right.py").read_text()})
    assert scores(results) == [60, 0]
    assert "4 disks, step 10: correct" in results["tests"][0]["output"]


def test_a_helper_goes_along_and_a_review_is_shown(container, write):
    write("course/util.py", "if __name__ == '__main__':\n    print('a test')\n")
    container.upload(HEAD + "helper = util.py\n" + GROUPS)
    container.skip_setup()
    results = container.grade({"a.py": python_solver() + "print('Total moves: 1000')\n"})
    assert "For review (wrong-total)" in results["tests"][0]["output"]
    assert scores(container.grade({"a.py": python_solver()})) == [40, 60]


@pytest.mark.parametrize("quoted, line", [("' {disks} '", " 2 "), ("'\"{disks}\"'", '"2"')])
def test_an_input_keeps_its_own_spaces_and_quotes(container, quoted, line):
    container.upload(HEAD + f"[test a]\ndisks = 2\ninput = {quoted}\npoints = 1\n")
    container.skip_setup()
    source = python_solver(disks=f"2 if input() == {line!r} else 0")
    assert scores(container.grade({"solver.py": source})) == [1]


def test_screenshots_do_not_make_a_submission_a_download(ready):
    files = {f"screenshot_2027_11_{day}.png": "picture" for day in (12, 13)}
    assert scores(ready.grade({**files, "solver.py": python_solver()})) == [40, 60]


def test_each_student_keeps_a_start_of_their_own(container):
    container.upload(HEAD + "[test own]\ndisks = 20\nrandom = student\npoints = 1\n")
    container.skip_setup()
    first, again, other = (container.grade({"solver.py": "print()"}, user)["tests"][0]["output"]
                           for user in (1, 1, 2))
    assert "Its input" in first and first == again != other
