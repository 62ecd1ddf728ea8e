"""A damaged database is reported, and nothing more is written to it."""

import random
import sqlite3
import subprocess
from contextlib import closing

import pytest
from faults import KEPT_DATABASES, QUICK, SOAK, history, pages, query, restore, seeds
from harness import Daemon, Refused
from keep_database import ONE

pytestmark = pytest.mark.soak

PAGE = 4096
LONG, SEARCHED = f"{ONE}/long", f"{ONE}/searched"


@pytest.fixture
def daemon(programs, folder):
    """Not yet started."""
    daemon = Daemon(programs, folder / "daemon")
    yield daemon
    daemon.stop()


@pytest.fixture
def database(daemon):
    """Already brought up to today's schema, and with its one job still queued."""
    database = restore(daemon, KEPT_DATABASES[-1])
    change(database, "UPDATE jobs SET state = 'set aside' WHERE state = 'queued'")
    daemon.start().stop()
    change(database, "UPDATE jobs SET state = 'queued' WHERE state = 'set aside'")
    return database


def change(database, script):
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript(script)


@pytest.fixture
def settled(database):
    """With nothing queued, the daemon has no reason of its own to write."""
    change(database, "UPDATE jobs SET (state, verdict, summary, result) ="
                     " (SELECT state, verdict, summary, result FROM jobs WHERE id = 3)"
                     " WHERE state = 'queued'")
    return database


def overwrite(database, offset, data):
    with database.open("r+b") as file:
        file.seek(offset)
        file.write(data)


def spoil_table(database, name):
    [(page,)] = query(database, f"SELECT rootpage FROM sqlite_master WHERE name = '{name}'")
    overwrite(database, (page - 1) * PAGE, bytes(PAGE))


def files(daemon):
    return {file.name: data for file in daemon.state.glob("hanoi.db*")
            if (data := file.read_bytes())}


def assert_refused_at_start(daemon):
    before = files(daemon)
    done = subprocess.run(daemon.command, capture_output=True, text=True, timeout=30)
    assert done.returncode == 1 and files(daemon) == before
    assert all(words in done.stderr for words in ["hanoi.db", "damaged", "left untouched"])


def assert_damaged(rpc, method, **params):
    refusal = rpc.refusal(method, **params)
    assert refusal.code == "storage" and "damaged" in refusal.message


@pytest.mark.parametrize("offset", [0, 16, 100])
def test_a_damaged_header_is_refused(daemon, database, offset):
    overwrite(database, offset, b"\xff" * 8)
    assert_refused_at_start(daemon)


@pytest.mark.parametrize("end", [1, 100, PAGE, 20 * PAGE, -PAGE, -1024, -1])
def test_a_file_cut_short_is_refused(daemon, database, end):
    database.write_bytes(database.read_bytes()[:end])
    assert_refused_at_start(daemon)


def test_damage_that_a_migration_meets_is_refused(daemon):
    spoil_table(restore(daemon, KEPT_DATABASES[0]), "pieces")
    assert_refused_at_start(daemon)


@pytest.mark.parametrize("left", [b"", b"\xff" * PAGE, None], ids=["emptied", "spoilt", "removed"])
def test_the_log_is_kept_when_the_file_beside_it_is_lost(daemon, settled, left):
    daemon.start().rpc()("session.move", session=SEARCHED, moves="AD")
    daemon.kill()
    settled.unlink()
    if left is not None:
        settled.write_bytes(left)
    assert_refused_at_start(daemon)


DAMAGE = {
    "page": lambda database: spoil_table(database, "moves"),
    "lost chunk": lambda database: change(database, "DELETE FROM moves"),
    "zeroed moves": lambda database: change(
        database, "UPDATE moves SET packed = zeroblob(length(packed))"),
    "impossible moves": lambda database: change(
        database, "UPDATE moves SET packed = CAST(printf('%.*c', length(packed), 'q') AS BLOB)"),
    "row": lambda database: change(database, "UPDATE sessions SET position = '?' WHERE id = 1"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_met_later_ends_all_writing_but_not_reading(daemon, settled, damage):
    DAMAGE[damage](settled)
    before = files(daemon)
    rpc = daemon.start().rpc()
    assert_damaged(rpc, "session.undo", session=LONG, count=100000)
    assert_damaged(rpc, "session.new")
    assert_damaged(rpc, "session.move", session=SEARCHED, moves="AD")
    assert rpc("session.status", session=SEARCHED)["moves"] == 2
    assert len(daemon.client().json("grades", "hw1")["grades"]) == 5
    daemon.client()("backup", "copy.db")
    daemon.stop()
    assert files(daemon) == before and daemon.log.read_text().count("damaged") == 1


@pytest.mark.parametrize("value", ["x'41ff'", "CAST(x'41ff' AS TEXT)"])
def test_a_text_that_is_no_longer_utf8_is_damage(daemon, settled, value):
    change(settled, f"UPDATE submissions SET path = {value}")
    assert_damaged(daemon.start().rpc(), "submission.list", assignment="hw1")


@pytest.mark.parametrize("script", [
    "UPDATE assignments SET definition = json_remove(definition, '$.groups[0].possible')",
    "UPDATE assignments SET definition = json_set(definition, '$.due', 'Friday')",
    "UPDATE jobs SET summary = json_remove(summary, '$.all.score')",
    "UPDATE jobs SET summary = json_set(summary, '$.all.score', NULL)",
    "UPDATE submissions SET handed_in = 'late'",
])
def test_a_missing_or_mistyped_field_is_damage_and_never_a_zero(daemon, settled, script):
    change(settled, script)
    assert_damaged(daemon.start().rpc(), "grade.list", assignment="hw1")


def test_what_was_acknowledged_before_stays_in_the_log(daemon, settled):
    spoil_table(settled, "moves")
    before = settled.read_bytes()
    rpc = daemon.start().rpc()
    rpc("session.new", name="late")
    assert_damaged(rpc, "session.history", session=LONG)
    daemon.stop()
    assert settled.read_bytes() == before
    assert daemon.start().rpc()("session.status")["session"] == "late"


def test_nobody_waits_for_a_job_that_damage_has_stopped(daemon, database):
    [(queued,)] = query(database, "SELECT id FROM jobs WHERE state = 'queued'")
    spoil_table(database, "pieces")
    rpc = daemon.start().rpc()
    rpc.socket.settimeout(30)
    assert_damaged(rpc, "job.get", id=queued, wait=True)
    assert_damaged(rpc, "grade.list", assignment="hw1", wait=True)
    assert rpc("job.get", id=queued)["state"] == "queued"


@pytest.mark.parametrize("script, cause", [
    ("DROP TABLE fix_searches", "no such table: fix_searches"),
    ("ALTER TABLE jobs DROP COLUMN summary", "no such column: summary"),
    ("CREATE TRIGGER foreign_rule BEFORE UPDATE ON jobs BEGIN SELECT raise(ABORT, 'not here'); END",
     "refused the change: not here"),
], ids=["table", "column", "refusal"])
def test_judge_says_why_its_result_cannot_be_stored(daemon, write, script, cause):
    daemon.start().stop()
    change(daemon.state / "hanoi.db", script)
    error = daemon.start().client().error("judge", "-n", 1, write("quick.sh", QUICK))
    assert error["code"] == "storage" and cause in error["message"]


def listed(rpc, noun, **params):
    """Every page, since their length varies."""
    return [row for page in pages(rpc, f"{noun}.list", f"{noun}s", **params) for row in page]


READINGS = [
    lambda rpc: listed(rpc, "session", all=True),
    lambda rpc: history(rpc, LONG),
    lambda rpc: rpc("session.share", session=LONG),
    lambda rpc: listed(rpc, "assignment"),
    lambda rpc: rpc("assignment.get", assignment="hw1"),
    lambda rpc: listed(rpc, "grade", assignment="hw1"),
    lambda rpc: listed(rpc, "submission", assignment="hw1"),
    lambda rpc: [rpc("job.get", id=id) for id in (1, 2, 3, 6, 9)],
    lambda rpc: rpc("submission.files", id=3),
]
CHANGES = [
    lambda rpc: rpc("session.hint", session=SEARCHED),
    lambda rpc: rpc("session.undo", session=LONG, count=100000),
    lambda rpc: rpc("grade.override", assignment="hw1", user=str(ONE), score=1, why="a test"),
    lambda rpc: rpc("assignment.get", assignment="hw2", user=str(ONE)),
    lambda rpc: rpc("rejudge.add", assignment="hw1", user=str(ONE)),
]


def try_each(daemon, requests):
    """Each answer, or its error's code. None if the daemon refuses to start."""
    try:
        daemon.start()
    except AssertionError:
        assert daemon.process.returncode == 1, daemon.log.read_text()
        assert "left untouched" in daemon.log.read_text().splitlines()[-1]
        return None
    answers = []
    with closing(daemon.rpc()) as rpc:
        for request in requests:
            try:
                answers.append(request(rpc))
            except Refused as refusal:
                answers.append(refusal.code)
    daemon.stop()
    return answers


def test_a_lost_page_gives_an_error_and_never_a_wrong_answer(daemon, settled):
    sound = settled.read_bytes()
    right, noticed = try_each(daemon, READINGS), 0
    for offset in range(0, len(sound), PAGE if SOAK else 5 * PAGE):
        settled.write_bytes(sound)
        overwrite(settled, offset, bytes(PAGE))
        before = files(daemon)
        answers = try_each(daemon, READINGS) or ["storage"]
        assert all(each in (true, "storage") for each, true in zip(answers, right)), offset
        assert files(daemon) == before
        noticed += "storage" in answers
    assert noticed > 5


@pytest.mark.parametrize("seed", seeds(1, 20))
def test_stray_bytes_never_bring_the_daemon_down(daemon, settled, seed):
    chance, sound = random.Random(seed), settled.read_bytes()
    rows = [page for page in range(0, len(sound), PAGE) if sound[page] in (2, 5, 10, 13)]
    used = [page + i for page in rows for i in range(PAGE) if sound[page + i]]
    for _ in range(100 if SOAK else 15):
        restore(daemon, KEPT_DATABASES[-1]).write_bytes(sound)
        for offset in chance.sample(used, 8):
            overwrite(settled, offset, bytes([sound[offset] ^ 1 << chance.randrange(8)]))
        try_each(daemon, READINGS + CHANGES)
