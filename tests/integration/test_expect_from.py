"""The answer is what a teacher's program prints: it runs once for each input, and stays secret."""

import json
import re

import pytest
from harness import STAFF_GROUP, STUDENT, TEACHER, needs_root

MODEL = "print(2 ** (int(input()) + 1) - 2)\n"
RIGHT = "total = 0\nfor _ in range(int(input())):\n    total = 2 * total + 2\nprint(total)\n"
OFF_BY_ONE = "print(2 ** (int(input()) + 1) - 1)\n"
HOMEWORK = """[assignment]
name = hw
fix-time = 0
expect-from = model.py
[test small]
disks = 1-2
points = 10
"""
FAILURES = {
    "does not compile": ("model.c", "int main(void) { return x; }\n", "could not be built"),
    "crashes": ("model.py", "print(2)\nprint(totl)\n", "failed on the input '1': NameError"),
    "exits": ("model.sh", "#!/bin/sh\necho 2\nexit 3\n", "status 3"),
    "loops": ("model.sh", "#!/bin/sh\nwhile :; do :; done\n", "CPU time"),
    "is silent": ("model.sh", "#!/bin/sh\necho ' '\n", "printed nothing"),
    "floods": ("model.sh", "#!/bin/sh\nexec yes\n", "printed too much"),
}


@pytest.fixture
def runs(folder):
    """The inputs that `counted()` programs were given since the last look. Needs --no-sandbox."""
    log = folder / "runs"
    log.touch()
    log.chmod(0o666)

    def take():
        inputs = log.read_text().splitlines()
        log.write_text("")
        return sorted(inputs)

    return take


@pytest.fixture
def counted(write, folder):
    def save(answer="2 ** (int(given[0]) + 1) - 2"):
        return write("model.py", "import sys\ngiven = sys.stdin.read().split()\n"
                     f"print(*given, file=open('{folder}/runs', 'a'))\nprint({answer})\n")

    return save


def test_it_serves_a_size_that_we_lack(client, write):
    ask = ["judge", "-n", 1, "--input", 200, "--expect-from", write("model.py", MODEL)]
    assert client.json(*ask, write("right.py", RIGHT))["verdict"] == "correct"
    wrong = client.json(*ask, write("wrong.py", OFF_BY_ONE), exits=15)
    assert (wrong["verdict"], wrong["reason"]) == ("wrong-answer", "wrong-value")
    assert str(2 ** 201 - 2) in wrong["message"]
    said = client(*ask, "wrong.py", exits=15).stdout
    assert "With input 200:" in said and not re.search("1 disk|n=1|DISKS", said)


@pytest.mark.parametrize("printed, options, verdict", [
    ("1 2\\n3\\n", [], "correct"),
    ("  1\\n\\n2   3", [], "correct"),
    ("1 2\\n", [], "wrong-answer"),
    ("1 2\\n3 4\\n", [], "wrong-answer"),
    ("1 2 \\n3", ["--exact"], "correct"),
    ("1\\n2 3\\n", ["--exact"], "wrong-answer"),
])
def test_outputs_are_compared_by_tokens_or_by_lines(client, write, printed, options, verdict):
    model = write("model.sh", "#!/bin/sh\nprintf '1 2\\n3\\n'\n")
    answer = write("answer.sh", f"#!/bin/sh\nprintf '{printed}'\n")
    result = client.json("judge", "-n", 1, "--expect-from", model, *options, answer, exits=None)
    assert result["verdict"] == verdict


def test_a_long_output_is_compared_to_its_end(client, write):
    ask = ["judge", "-n", 1, "--expect-from", write("model.sh", "#!/bin/sh\nexec seq 50000\n")]
    client(*ask, write("same.py", "print(*range(1, 50001))\n"))
    client(*ask, write("other.py", "print(*range(1, 50000), 7)\n"), exits=15)


@pytest.mark.parametrize("call, model", [
    ("count({disks})", MODEL),
    ("count({disks})", "def count(n):\n    return 2 ** (n + 1) - 2\nprint(count(3))\n"),
    ("auto", "def fewest(n):\n    return 2 ** (n + 1) - 2\n"),
    ("auto", "def fewest(n):\n    return 2 ** n\nprint(2 * fewest(int(input())) - 2)\n"),
])
def test_a_function_is_held_to_a_program_or_to_a_function(client, write, call, model):
    source = "def count(n):\n    return 2 * count(n - 1) + {} if n else 0\n"
    results = client.json_lines("judge", "-n", "2,4", "--call", call, "--recursion", "required",
                                "--fix-time", 0, "--expect-from", write("model.py", model),
                                write("a.py", source.format(2)), write("b.py", source.format(1)),
                                exits=15)
    assert [result["verdict"] for result in results] == ["correct", "wrong-answer"]


def test_it_runs_once_for_a_whole_class(start_daemon, write, counted, runs):
    client = start_daemon("--workers", "3").client()
    paths = [write(f"class/student{n}.py", f"{RIGHT}# {n}\n") for n in range(4)]
    results = client.json_lines("judge", "--no-sandbox", "-n", "1-2", "--expect-from", counted(),
                                *paths)
    assert [result["verdict"] for result in results] == ["correct"] * 4
    assert runs() == ["1", "2"]


def test_an_assignment_runs_it_only_for_what_is_new(daemon, client, write, counted, runs):
    def verdict(source):
        return client.json("submit", "hw", write("a.py", source), "--no-sandbox",
                           exits=None)["verdict"]

    counted()
    again = "[test again]\ndisks = 2\npoints = 1\n"
    client("assign", "--no-sandbox", write("hw.ini", HOMEWORK + again))
    assert runs() == ["1", "2"]
    daemon.stop()
    daemon.start()
    assert (verdict(RIGHT), verdict(OFF_BY_ONE)) == ("correct", "wrong-answer")
    client("rejudge", "--no-sandbox", "hw")
    assert runs() == []

    client("assign", "--no-sandbox", write("hw.ini", HOMEWORK.replace("1-2", "1-3")))
    assert runs() == ["3"]

    counted("2 ** (int(given[0]) + 1) - 1")
    assert client.json("assign", "--no-sandbox", "hw.ini")["stale"] == 2
    client("rejudge", "--no-sandbox", "hw", "--apply")
    assert runs() == ["1", "2", "3"]
    listed = daemon.rpc()("submission.list", assignment="hw")["submissions"]
    assert [each["verdict"] for each in listed] == ["wrong-answer", "correct"]


def test_each_students_own_start_runs_once(client, write, counted, runs):
    counted("given[1]")
    own = HOMEWORK.replace("disks = 1-2", "disks = 30\nrandom = student\ninput = {disks} {from}")
    client("assign", "--no-sandbox", write("hw.ini", own))
    runs()
    echo = write("a.py", "print(input().split()[1])\n")
    for user in ["one", "two", "one"]:
        client("submit", "hw", echo, "--as", user, "--no-sandbox")
    client("rejudge", "--no-sandbox", "hw")
    inputs = runs()
    assert len(inputs) == len(set(inputs)) == 2
    assert [grade["score"] for grade in client.json("grades", "hw")["grades"]] == [10, 10]


def test_groups_may_have_programs_of_their_own(client, write):
    write("course/a/model.py", MODEL)
    write("course/b/model.py", "from other import answer\nprint(answer(int(input())))\n")
    write("course/b/other.py", "def answer(n):\n    return -n\n")
    text = HOMEWORK.replace("model.py", "a/model.py")
    client("assign", write("course/hw.ini", text + "[test b]\nexpect-from = b\npoints = 1\n"))
    result = client.json("submit", "hw", write("right.py", RIGHT), exits=15)
    assert [group["score"] for group in result["groups"]] == [10, 0]


def test_sizes_in_the_input_count_as_sizes(client, write):
    write("model.py", MODEL)
    one = HOMEWORK.replace("disks = 1-2", "disks = 1\ninput = 100")
    [warning] = client.json("assign", write("hw.ini", one))["warnings"]
    assert warning.startswith("Only one size")
    two = one + "[test big]\ndisks = 1\ninput = 200\npoints = 1\n"
    assert client.json("assign", write("hw.ini", two))["warnings"] == []


@pytest.mark.parametrize("name, source, cause", FAILURES.values(), ids=FAILURES)
def test_its_failure_is_the_teachers(client, write, name, source, cause):
    error = client.error("judge", "-n", 1, "--time-limit", 0.5, "--expect-from",
                         write(name, source), write("right.py", RIGHT))
    assert error["code"] == "expect-from"
    assert error["message"].startswith(f"the teacher's program {name} ")
    assert cause in error["message"]


def test_a_refused_assignment_leaves_the_earlier_one(client, write):
    write("model.py", MODEL)
    client("assign", write("hw.ini", HOMEWORK))
    before = client.json("assignments", "hw")
    write("model.py", "print(1 // (int(input()) - 2))\n")
    write("hw.ini", HOMEWORK.replace("10", "20"))
    for options in [[], ["--dry-run"]]:
        error = client.error("assign", "hw.ini", *options)
        assert "input '2': ZeroDivisionError" in error["message"]
    assert client.json("assignments", "hw") == before
    assert client.json("submit", "hw", write("right.py", RIGHT))["score"] == 10


def test_it_must_be_there_and_not_among_the_students_files(client, daemon, write):
    assert "hw.ini:4" in client.error("assign", write("hw.ini", HOMEWORK), exits=2)["message"]
    assert "was not sent" in daemon.rpc().refusal("assignment.post", text=HOMEWORK).message
    error = client.error("judge", "--expect-from", write("model.py", MODEL), "--helper", "model.py",
                         write("right.py", RIGHT))
    assert "students' programs can read it" in error["message"]


def test_a_failure_on_one_students_start_is_not_held_against_them(client, write):
    personal = HOMEWORK.replace("disks = 1-2", "disks = 30\nrandom = student\ninput = {from}")
    write("model.sh", "#!/bin/sh\nexec cat\n")
    seen = personal.replace("student", "0").replace("model.py", "model.sh")
    start = client.json("assign", write("hw.ini", seen))["groups"][0]["tests"][0]["input"]
    write("model.py", f"assert input() == '{start.strip()}', 'SECRET'\nprint(1)\n")
    client("assign", write("hw.ini", personal))
    result = client.json("submit", "hw", write("a.py", "print(1)\n"), exits=None)
    assert result["verdict"] == "judge-error" and "SECRET" not in json.dumps(result)
    assert client.json("assignments", "hw")["attempts_used"] == 0
    assert "SECRET" in client.error("rejudge", "hw")["message"]


@needs_root
def test_students_never_see_it(shared, folder, write):
    folder.chmod(0o777)
    teacher, student = shared.client(TEACHER, [STAFF_GROUP.gr_gid]), shared.client(STUDENT)
    source = '#include <stdio.h>\n#warning SECRET\nint main(void) { int n; scanf("%d", &n);\n' \
             'printf("%d\\n", n < 3 ? n : 918273645); }\n'
    write("secret_model.c", source)
    text = HOMEWORK.replace("model.py", "secret_model.c\nreveal = fix")
    teacher("assign", write("hw.ini", text + "[test big]\ndisks = 3\nhidden = yes\npoints = 5\n"))

    # It prints the files that it was given. Only the end of stderr is kept, so ours come first.
    write("lists.py", "import pathlib, sys\nprint(input())\n"
          "for path in sorted(pathlib.Path().rglob('*'), key=lambda p: p.parts[0] != '.hanoi'):\n"
          "    print(path, path.is_file() and path.read_bytes()[:200], file=sys.stderr)\n")
    write("broken.c", "int main(void) { return x; }\n")
    results = [student.json(*command, path, exits=None) for path in ["lists.py", "broken.c"]
               for command in [["submit", "hw"], ["judge", "--hidden", "--assignment", "hw"]]]
    assert results[0]["verdict"] == "correct" and "lists.py" in results[0]["tests"][0]["stderr"]
    rpc = shared.rpc(STUDENT)
    told = json.dumps([results, rpc("assignment.get", assignment="hw"), rpc("assignment.list"),
                       rpc("grade.list", assignment="hw"), rpc("job.list"),
                       student("assignments", "hw").stdout])
    assert not [word for word in ["secret", "918273645", "hanoi-expected"] if word in told.lower()]
    assert rpc.refusal("assignment.files", assignment="hw").code == "forbidden"
    assert rpc.refusal("assignment.expect", text=text).code == "forbidden"

    assert "918273645" in teacher("results", results[0]["id"], exits=15).stdout
    [name] = teacher.json("assignments", "hw", "--files", "back")["files"]
    assert name.endswith("/secret_model.c") and (folder / "back" / name).read_text() == source
