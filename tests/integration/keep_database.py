"""Writes tests/fixtures/databases/VERSION.db.gz, with every kind of row. It needs root.

    HANOI_BUILD=build/release /usr/bin/python3 -B tests/integration/keep_database.py
"""

import gzip
import shutil
import tempfile
from pathlib import Path

from harness import BUILD, STAFF_GROUP, TESTS, TOP, Daemon, arrows, python_solver, zipped

ONE, TWO, TEACHER = 61001, 61002, 61005
DRIVER = (TOP / "docs" / "examples" / "driver" / "driver.py").read_text()
ANSWER = (TOP / "docs" / "examples" / "driver" / "answer.py").read_text()
FILES = {
    "driver.py": DRIVER,
    "answer.py": ANSWER,
    "wrong.py": ANSWER.replace("n - 1, buffer, destination", "n - 1, destination, buffer"),
    "right.py": python_solver(),
    "hw1.ini": "[assignment]\nname = hw1\ntitle = Türme\ndue = 2099-01-15 12:00 UTC\n"
               "late-penalty = 10% per day\nattempts = 5\nwith = driver.py\ntime-limit = 10\n"
               "[test small]\ndisks = 2-3\npoints = 40\n"
               "[test secret]\ndisks = 5\npoints = 60\nhidden = yes\n",
    "hw2.ini": "[assignment]\nname = hw2\ntime-limit = 10\n"
               "[test own]\ndisks = 8\nrandom = student\npoints = 10\n",
    "model.py": "print(2 ** (int(input()) + 1) - 2)\n",
    "hw3.ini": "[assignment]\nname = hw3\nexpect-from = model.py\nreveal = fix\n"
               "[test doubled]\ndisks = 2-3\npoints = 5\n",
    "hw4.ini": "[assignment]\nname = hw4\nreveal = fix\nfix-time = 20\n"
               "due = 2099-01-15 12:00 UTC\nlate-penalty = 10% per day\n"
               "[test small]\ndisks = 2-3\npoints = 10\n",
    "swapped.py": python_solver(second="target, spare, source"),
    "lab1.ini": (TOP / "docs/examples/lab1.ini").read_text(),
}


def play(one):
    one("new", "long", "-n", 18)
    one("move", "-", stdin=arrows(17))
    one("undo", 1000)
    one("share", "--play", TWO, "--watch", TEACHER)
    one("new", "searched", "-n", 5, "--pegs", 4)
    one("move", "AB", "AC", "AB", exits=12)
    one("hint")
    one("judge", "-n", "2-3", "right.py")


def teach(folder, teacher, one, two):
    teacher("assign", "hw1.ini")
    teacher("assign", "hw2.ini")
    one("submit", "hw1", "wrong.py", exits=12)
    one("submit", "hw1", "answer.py")
    two("submit", "hw1", "wrong.py", exits=12)
    teacher("submit", "hw1", "answer.py", "--as", "Student Three", "--at", "2099-01-17 08:00 UTC")
    teacher("submit", "--import", "hw1", "class.zip")
    teacher("extend", "hw1", ONE, "2099-02-01 12:00 UTC")
    teacher("override", "hw1", TWO, "--score", "12.5", "--why", "right but for a swap")
    teacher("comment", "hw1", TWO, "Look at the second call.")
    teacher("rejudge", "hw1", ONE, "--time-limit", 9, "--apply")
    start = one.json("assignments", "hw2")["groups"][0]["tests"][0]["puzzle"]["from"]
    (folder / "stored.py").write_text(f"print({one('solve', '--from', start).stdout!r})")
    one("submit", "hw2", "stored.py")


def correct_and_ask(teacher, teacher_rpc, one, two):
    for name in "hw3.ini", "hw4.ini", "lab1.ini":
        teacher("assign", name)
    one("submit", "hw3", "model.py")
    late = one.json("submit", "hw4", "right.py")["id"]
    teacher("redate", late, "2099-01-16 08:00 UTC")
    teacher("withdraw", two.json("submit", "hw4", "right.py")["id"], "--why", "not their own")
    wrong = two.json("submit", "hw4", "swapped.py", exits=12)["id"]
    teacher_rpc("job.get", id=wrong, wait_for_fix=True)
    two("new", "--assignment", "lab1")
    two("hint")
    two("move", "AC CB AC BC")
    two("new", "--assignment", "lab1")
    two("move", "AC")


def write_database(folder):
    for name, text in FILES.items():
        (folder / name).write_text(text)
    (folder / "class.zip").write_bytes(zipped({"fourstudent_LATE_1004_5004_answer.py": ANSWER}))
    (folder / "slow.py").write_text("import time\ntime.sleep(0.3)\n" + ANSWER)
    programs = shutil.copytree(BUILD, folder / "programs", ignore=lambda _, names: [
        name for name in names if not name.startswith("hanoi") or "." in name])
    daemon = Daemon(programs, folder / "daemon", "--shared", "--staff-group", STAFF_GROUP.gr_name)
    one, two = daemon.client(ONE), daemon.client(TWO)
    teacher = daemon.client(TEACHER, [STAFF_GROUP.gr_gid])
    daemon.start()
    try:
        play(one)
        teach(folder, teacher, one, two)
        correct_and_ask(teacher, daemon.rpc(), one, two)
        teacher("submit", "hw1", "slow.py", "--as", "Student Five", "--no-wait")
    finally:
        daemon.stop()
    return one("--version").stdout.split()[-1], (daemon.state / "hanoi.db").read_bytes()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        version, database = write_database(Path(name))
    with (TESTS / "fixtures" / "databases" / f"{version}.db.gz").open("xb") as kept:
        kept.write(gzip.compress(database, mtime=0))
