"""The queue, and what `judge` makes of its results. Verdicts have tests of their own."""

import csv
import io
import os
import signal

import pytest
from harness import TOP, python_solver, wait_until
from optional import LANGUAGES, is_installed
from solvers import client_with_recipes

SPINNER = "while True: pass"


def test_a_batch_gets_a_table_and_a_summary(client, write):
    paths = [
        write("right.py", python_solver()),
        write("swapped.py", python_solver(second="target, spare, source")),
        write("three.py", python_solver(disks="3")),
        write("middle.py", python_solver(pegs='"A", "B", "C"')),
    ]
    lines = client("judge", "-n", "1-4", *paths, exits=12).stdout.splitlines()
    assert lines[1].split() == ["1", "right.py", "optimal", "4/4"]
    assert "1/4, fails n=2" in lines[2] and "second-call" in lines[2]
    assert lines[-4:] == [
        "1 of 4 passed; 1 illegal, 1 fixed-size, 1 unfinished.",
        "Most common mistakes: fixed-size (1), second-call (1), wrong-peg (1).",
        "--any-size would accept 1 more.",
        "--to any would accept 1 more.",
    ]
    client("judge", "-n", "1-4", "--any-size", "--to", "any", *paths[2:])


def test_the_readme_examples_are_judged(client):
    results = client.json_lines("judge", *(TOP / "docs/examples/submissions").iterdir(), exits=14)
    verdicts = {result["verdict"] for result in results}
    assert verdicts == {"optimal", "illegal", "fixed-size", "unfinished", "crashed"}


def test_a_student_learns_what_is_wrong_and_can_look_again(daemon, client, write):
    write("mine/solver.py", python_solver(second="spare, source, target"))
    write("mine/.git/HEAD", "not part of it")
    said = client("judge", "-n", "3", "mine", exits=12).stdout
    assert "of your output.)" in said and "Line 6 of solver.py: the second recursive call" in said
    daemon.kill()
    daemon.start()
    [listed] = client.json("results")["results"]
    assert (listed["path"], listed["verdict"]) == ("mine", "illegal")
    assert client("results", listed["id"], exits=12).stdout == said
    assert client.error("results", 99)["code"] == "no-such-job"


def test_one_bad_path_does_not_spoil_a_batch(client, folder, write):
    write("linked/a.py", python_solver())
    (folder / "linked/b.py").symlink_to("a.py")
    (folder / "empty").mkdir()
    paths = ["nonesuch", "linked", "empty", "linked/a.py"]
    *refused, judged = client.json_lines("judge", "-n", "2", *paths, exits=1)
    assert [each["error"]["code"] for each in refused] == ["system", "symbolic-link", "empty"]
    assert judged["verdict"] == "optimal"


def test_a_submission_may_be_just_at_its_limits(client, folder, write):
    write("big/solver.py", python_solver())
    for i in range(254):
        write(f"big/part{i}.h", "")
    write("big/padding.h", "x" * ((16 << 20) - len(python_solver())))
    client("judge", "-n", "2", "big")
    write("big/part0.h", "x")
    assert "at most 16 MiB" in client.error("judge", "big")["message"]
    write("big/part0.h", "")
    write("big/one-more.h", "")
    assert "at most 256 files" in client.error("judge", "big")["message"]


@pytest.mark.parametrize("name", ["../x", "/x", "a//b", "a/./b", "", "a/", "x\x1b", "x" * 256])
def test_an_upload_stays_inside_itself(daemon, name):
    assert daemon.rpc().refusal("upload.add", name=name, data=b"").code == "file-name"


def test_an_upload_belongs_to_its_connection(daemon):
    owner = daemon.rpc()
    upload = owner("upload.add", name="a.py", data=b"")["upload"]
    assert daemon.rpc().refusal("job.submit", upload=upload).code == "no-such-upload"
    assert "'disks'" in owner.refusal("job.submit", upload=upload, settings={"disk": "3"}).message


def test_csv_keeps_a_name_from_becoming_a_formula(client, write):
    paths = [write("=1+1, 张.py", python_solver()), write("b;@x.py", "")]
    text = client("judge", "-n", "2", "--csv", *paths, exits=None).stdout
    rows = list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"), newline="")))
    assert text.startswith("\ufeff")
    assert [row["path"] for row in rows] == ["'=1+1, 张.py", "b;'@x.py"]
    assert rows[0]["verdict"] == "optimal"


def test_an_interrupt_cancels_the_jobs(daemon, client, write):
    judge = client.spawn("judge", "--time-limit", "200", *[write("spin.py", SPINNER)] * 6)
    wait_until(daemon.runners)
    judge.send_signal(signal.SIGINT)
    judge.wait()
    wait_until(lambda: not daemon.runners() and not client.json("results")["results"])


@pytest.mark.parametrize("deaths, verdict", [(1, "time-limit"), (2, "judge-error")])
def test_a_runner_that_dies_is_retried_once(daemon, write, deaths, verdict):
    rpc = daemon.rpc()
    upload = rpc("upload.add", name="spin.py", data=SPINNER)["upload"]
    job = rpc("job.submit", upload=upload, settings={"disks": "1", "time-limit": "1"})
    killed = set()
    for _ in range(deaths):
        [runner] = wait_until(lambda: set(daemon.runners()) - killed)
        os.kill(runner, signal.SIGKILL)
        killed.add(runner)
    assert rpc("job.get", id=job["id"], wait=True)["verdict"] == verdict


def doctor_with(start_daemon, folder, recipes):
    """Only the languages that `recipes` names are tried."""
    others = "".join(f"[{name}]\nneeds = absent\n" for name in LANGUAGES
                     if f"[{name}]" not in recipes)
    return client_with_recipes(start_daemon, folder, recipes + others)


@pytest.mark.parametrize("outline, state", [("absent", "not installed "), ("true", "failed ")])
def test_doctor_tells_what_is_missing_from_what_is_broken(start_daemon, folder, write, outline,
                                                          state):
    recipes = f"[c]\ncompile = absent-cc\noutline = {outline}\n[python]\nrun = false\n"
    table = doctor_with(start_daemon, folder, recipes)("doctor").stdout
    states = {line.split()[0]: line.split(None, 1)[1] for line in table.splitlines()}
    assert states["c"].startswith("not installed ") and states["python"].startswith("failed ")
    assert states["go"].endswith("apt install golang-go") and states["ctags"].startswith(state)


def test_doctor_runs_each_language_that_is_installed(client):
    findings = client.json("doctor")
    assert findings["sandbox"]["ok"] and findings["tools"][0]["ok"]
    assert {each["name"]: (each["ok"], each["installed"]) for each in findings["languages"]} == {
        name: (is_installed(name),) * 2 for name in LANGUAGES}
