"""kill -9, at moments that the daemon does not choose."""

import ctypes
import itertools
import os
import random
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import pytest
from faults import (ENDLESS, KEPT_DATABASES, ONE_DISK, QUICK, SOAK, assert_sound, hand_in, history,
                    pages, practise, query, restore, sabotaged, seeds)
from harness import Daemon, wait_until

pytestmark = pytest.mark.soak

PR_SET_CHILD_SUBREAPER = 36


class Player:
    """Moves the smallest disk about and undoes, with several requests under way at a time."""

    def __init__(self, rpc, chance):
        self.chance, self.acknowledged = chance, 0
        self.name = rpc("session.new", disks=2)["session"]
        self.histories = {0: b""}  # by revision, from the last acknowledged to the last sent

    @staticmethod
    def peg_after(moves):
        return moves[-1] & 15 if moves else 0

    def choose(self, moves):
        count = self.chance.choice([1, 1, 1, 2, 30, 300, 3000, 70000])
        if moves and (self.chance.random() < 0.3 or len(moves) > 200000):
            count = min(count, len(moves))
            return "session.undo", {"count": count}, moves[:-count]
        here = self.peg_after(moves)
        there = (here + self.chance.choice([1, 2])) % 3
        packed = (bytes([here << 4 | there, there << 4 | here]) * count)[:count]
        return "session.move", {"packed": packed}, moves + packed

    def act(self, rpc):
        revisions = range(self.acknowledged, self.acknowledged + self.chance.randint(1, 8))
        for revision in revisions:
            method, params, self.histories[revision + 1] = self.choose(self.histories[revision])
            rpc.send(method, {"session": self.name, **params})
        for revision in revisions:
            self.acknowledged = rpc.result()["revision"]
            del self.histories[revision]

    def check(self, rpc):
        report = rpc("session.status", session=self.name)
        moves = self.histories[report["revision"]]
        assert history(rpc, self.name) == moves
        assert report["position"] == "ABC"[self.peg_after(moves)] + "A"
        self.acknowledged, self.histories = report["revision"], {report["revision"]: moves}


class Submitter:
    """Hands in work that can be told apart, each time for a new student."""

    def __init__(self):
        self.sent, self.receipts, self.checked = 0, {}, set()

    @property
    def acknowledged(self):
        return len(self.receipts)

    def act(self, rpc):
        self.sent += 1
        user = f"student{self.sent}"
        self.receipts[user] = hand_in(rpc, f"{QUICK}# {user}\n", user=user)
        rpc("job.get", id=self.receipts[user], wait=True)

    def stored(self, rpc):
        rows = itertools.chain(*pages(rpc, "submission.list", "submissions", assignment="hw1"))
        return [(row["user"], row["id"]) for row in rows if row["user"].startswith("student")]

    def check(self, rpc):
        stored = self.stored(rpc)
        assert len(dict(stored)) == len(stored) and self.receipts.items() <= set(stored)
        for user, id in set(stored) - self.checked:
            [piece] = rpc("submission.files", id=id)["pieces"]
            assert piece["data"].decode() == f"{QUICK}# {user}\n"
        self.checked = set(stored)


class Rejudger:
    """Rejudges two students, whose new results must come to hold together or not at all."""

    def __init__(self, rpc):
        self.ids = {user: hand_in(rpc, user=user) for user in ("first", "second")}
        self.acknowledged, self.applying = 0, False

    def act(self, rpc):
        for user in self.ids:
            rpc("rejudge.add", assignment="hw1", user=user)
        self.applying = True
        assert rpc("rejudge.apply") == {"applied": 2}
        self.acknowledged, self.applying = self.acknowledged + 1, False

    def check(self, rpc):
        [applied] = {len(rpc("job.get", id=id)["history"]) - 1 for id in self.ids.values()}
        assert applied in (self.acknowledged, self.acknowledged + self.applying)
        self.acknowledged, self.applying = applied, False


def children():
    """A thread that ends as we look hands its children to another, so we then look again."""
    while True:
        with suppress(FileNotFoundError, ProcessLookupError):
            lists = Path("/proc/self/task").glob("*/children")
            return {int(pid) for each in lists for pid in each.read_text().split()}


@pytest.fixture
def orphans():
    """Makes this process the heir of all that a daemon leaves, and lists what still runs."""
    strangers = children()

    def living():
        for pid in children() - strangers:
            os.waitpid(pid, os.WNOHANG)
        return children() - strangers

    assert ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1) == 0
    yield living
    while left := living():
        for pid in left:
            os.kill(pid, signal.SIGKILL)
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 0)


def keep_acting(actor, rpc):
    with closing(rpc), suppress(ConnectionError):
        while True:
            actor.act(rpc)


def kill_amid(daemon, actors, chance):
    """The moment follows one actor's progress, so that a slow machine gets as far as a fast one."""
    awaited = chance.choice(actors)
    goal = awaited.acknowledged + chance.choice([0, 1, 1, 2])
    with ThreadPoolExecutor(len(actors)) as pool:
        acting = [pool.submit(keep_acting, actor, daemon.rpc()) for actor in actors]
        try:
            wait_until(lambda: awaited.acknowledged >= goal or any(a.done() for a in acting), 120)
            time.sleep(chance.expovariate(50))
            assert daemon.process.poll() is None, daemon.log.read_text()
        finally:
            daemon.kill()
    for each in acting:
        each.result()


def kill_as_it_starts(daemon, chance):
    with subprocess.Popen(daemon.command, stderr=subprocess.DEVNULL) as process:
        time.sleep(chance.expovariate(100))
        process.kill()


@pytest.mark.parametrize("seed", seeds(1, 12))
def test_kills_lose_nothing_repeat_nothing_and_leave_nothing(orphans, start_daemon, seed):
    chance = random.Random(seed)
    daemon = start_daemon("--workers", 3)
    rpc = daemon.rpc()
    rpc("assignment.post", text=ONE_DISK)
    submitter = Submitter()
    players = [Player(rpc, random.Random(chance.random())) for _ in range(2)]
    actors = [*players, submitter, Rejudger(rpc)]
    for _ in range(50 if SOAK else 12):
        practise(rpc, ENDLESS)
        kill_amid(daemon, actors, chance)
        if chance.random() < 0.3:
            kill_as_it_starts(daemon, chance)
        wait_until(lambda: not orphans())
        rpc.close()
        rpc = daemon.start().rpc()
        for actor in actors:
            actor.check(rpc)
        assert rpc("job.list")["jobs"] == []

    for _, id in submitter.stored(rpc):
        assert [each["score"] for each in rpc("job.get", id=id, wait=True)["history"]] == [10]
    daemon.stop()
    assert_sound(daemon.state / "hanoi.db")
    assert query(daemon.state / "hanoi.db", "SELECT * FROM uploads WHERE holder") == []


def contents(database):
    """What a start and a stop must not change. Queued work may be judged meanwhile."""
    tables = ["sqlite_master", "pragma_user_version", "sessions", "moves", "submissions", "pieces"]
    return [query(database, f"SELECT * FROM {table}") for table in tables]


@pytest.mark.parametrize("kept", [None, *KEPT_DATABASES], ids=lambda kept: kept and kept.name)
def test_a_kill_in_any_write_of_a_migration_or_a_stop_is_survived(programs, folder, kept):
    daemon = Daemon(programs, folder / "daemon")
    database = daemon.state / "hanoi.db"

    def prepare():
        restore(daemon, kept or KEPT_DATABASES[0])
        if not kept:
            database.unlink()

    def dies_in(write):
        with subprocess.Popen(daemon.command, env=sabotaged(write=write), text=True,
                              stderr=subprocess.PIPE) as process:
            if any("listening" in line for line in process.stderr):
                with suppress(ConnectionError), closing(daemon.rpc()) as rpc:
                    rpc("upload.add", name="unused", data="")
                process.terminate()
            assert process.wait(60) in (0, -signal.SIGKILL)
        return process.returncode != 0

    def recovered():
        with closing(daemon.start().rpc()) as rpc:
            rpc("hello")
            daemon.stop()
        assert_sound(database)
        return contents(database)

    prepare()
    expected = recovered()
    # The first few make the file, before there is a log.
    for write in itertools.chain(range(1, 6), itertools.count(6, 1 if SOAK else 7)):
        prepare()
        if not dies_in(write):
            break
        assert recovered() == expected, write
    assert write > 1
