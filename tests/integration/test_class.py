"""A course from the posting to the upload of the grades, with a crash in the middle."""

import os
import random
import shutil

from harness import STAFF_GROUP, Daemon, needs_root, python_solver, scores, wait_until, zipped

pytestmark = needs_root

RIGHT, SWAPPED, MIDDLE, SLOW, TEACHER = range(61001, 61006)
SOURCES = {
    RIGHT: python_solver(),
    SWAPPED: python_solver(second="target, spare, source"),
    MIDDLE: python_solver(pegs='"A", "B", "C"'),
    SLOW: "import time\nwhile time.process_time() < 0.3: pass\n" + python_solver(),
}
HOMEWORK = """[assignment]
name = hw1
due = 2099-01-15 23:59
{}
[test small]
disks = 1-4
points = 40
scoring = each

[test large]
disks = 10
points = 60
"""
DOWNLOAD = {
    "Student One_11_assignsubmission_file/hw.zip": zipped({"solver.py": SOURCES[RIGHT]}),
    "Student Two_12_assignsubmission_file/solver.py": SOURCES[SWAPPED],
}


def test_a_class(shared, write, folder, programs):
    folder.chmod(0o777)
    teacher = shared.client(TEACHER, [STAFF_GROUP.gr_gid])
    teacher("assign", write("hw1.ini", HOMEWORK.format("")))

    # The daemon dies with work both running and queued.
    data = random.Random(1).randbytes(3 << 20)
    write(f"{RIGHT}/data/notes.bin", data)
    receipts = {}
    for uid in (SLOW, RIGHT, SWAPPED, MIDDLE):
        write(f"{uid}/solver.py", SOURCES[uid])
        receipts[uid] = shared.client(uid).json("submit", "hw1", uid, "--no-wait")["id"]
    wait_until(shared.runners)
    shared.kill()
    shared.start()
    expected = {str(RIGHT): 100, str(SWAPPED): 10, str(MIDDLE): 0, str(SLOW): 100}
    assert scores(teacher) == expected
    for uid, id in receipts.items():
        student = shared.client(uid)
        assert len(student.json("results", id, exits=None)["history"]) == 1
        assert scores(student) == {str(uid): expected[str(uid)]}
    assert (
        "second recursive call"
        in shared.client(SWAPPED)("results", receipts[SWAPPED], exits=12).stdout
    )

    # Others hand in through the course site.
    write("download.zip", zipped(DOWNLOAD))
    for again in (False, True):
        rows = teacher.json_lines("submit", "--import", "hw1", "download.zip", exits=12)
        assert [row["duplicate"] for row in rows] == [again] * 2
    assert len(teacher.json("results", "--assignment", "hw1")["results"]) == 6
    assert teacher.json("grades", "hw1")["mistakes"][0] == {"code": "second-call", "count": 2}
    expected |= {"Student One": 100, "Student Two": 10}

    # The teacher relents.
    teacher("override", "hw1", SWAPPED, "--score", 50, "--why", "one slip")
    expected[str(SWAPPED)] = 50
    assert teacher.json("assign", write("hw1.ini", HOMEWORK.format("to = any")))["stale"] == 6
    assert [each["user"] for each in teacher.json("rejudge", "hw1")["students"]] == [str(MIDDLE)]
    assert scores(teacher) == expected
    teacher("rejudge", "hw1", "--apply")
    expected[str(MIDDLE)] = 100
    assert scores(teacher) == expected
    assert teacher.json("results", receipts[MIDDLE], "--judgement", 1, exits=11)["score"] == 0

    # The grades leave.
    book = "Identifier,Full name,Grade\r\nParticipant 11,Student One,{}\r\n"
    book += "Participant 12,Student Two,{}\r\nParticipant 13,Student Three,\r\n"
    os.chown(folder / write("book.csv", book.format("", "")), TEACHER, TEACHER)
    filling = teacher.json("grades", "hw1", "--into", "book.csv", "--feedback", "pages")[
        "gradebook"
    ]
    assert (folder / "book.csv").read_bytes().decode() == book.format(100, 10)
    assert filling["missing"] == ["Student Three"]
    assert filling["unmatched"] == [str(uid) for uid in SOURCES]
    assert len(list((folder / "pages").iterdir())) == 6

    # A backup brings it all back.
    teacher("backup", "course.db")
    restored = Daemon(programs, folder / "restored")
    restored.state.mkdir(0o700)
    shutil.copy(folder / "course.db", restored.state / "hanoi.db")
    try:
        client = restored.start().client()
        assert scores(client) == expected
        client("results", receipts[RIGHT], "--files", "back")
    finally:
        restored.stop()
    assert (folder / "back" / "data" / "notes.bin").read_bytes() == data
    assert (folder / "back" / "solver.py").read_text() == SOURCES[RIGHT]
