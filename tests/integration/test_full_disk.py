"""A disk that takes no more, and then does again."""

import errno
import random
import resource
import shutil
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from faults import (ENDLESS, ONE_DISK, QUICK, SOAK, assert_sound, hand_in, history, practise, query,
                    sabotaged, seeds, upload)
from harness import Daemon, Refused, wait_until

pytestmark = pytest.mark.soak

THERE_AND_BACK = b"\x01\x10"


class FullDisk:
    """A small tmpfs, in a mount namespace that lasts as long as its keeper."""

    cause = "disk is full"

    def __init__(self, daemon):
        daemon.state.mkdir()
        script = 'mount -t tmpfs -o size=4m,mode=700 tmpfs "$0" && echo mounted && exec cat'
        self.keeper = subprocess.Popen(["unshare", "--mount", "sh", "-c", script, daemon.state],
                                       stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        if not self.keeper.stdout.readline():
            self.close()
            pytest.skip("a file system cannot be mounted here")
        daemon.command[:0] = ["nsenter", "--mount", "--target", str(self.keeper.pid)]
        self.daemon = daemon
        self.state = Path(f"/proc/{self.keeper.pid}/root{daemon.state}")

    def leave(self, room):
        with (self.state / "filler").open("wb", buffering=0) as filler:
            with pytest.raises(OSError) as caught:
                while True:
                    filler.write(bytes(1 << 16))
            assert caught.value.errno == errno.ENOSPC
            filler.truncate(max(0, filler.tell() - room))

    def begin(self):
        """The log gets more than the database has room for, so emptying it is no way out."""
        self.daemon.rpc()("session.move", session="ballast", packed=THERE_AND_BACK * 50000)
        self.leave(0)

    def end(self):
        (self.state / "filler").unlink()

    def close(self):
        self.keeper.communicate()


class SizeLimit:
    cause = "File too large"

    def __init__(self, daemon):
        self.daemon, self.state = daemon, daemon.state

    def limit(self, size):
        resource.prlimit(self.daemon.process.pid, resource.RLIMIT_FSIZE, (size, -1))

    def begin(self):
        self.limit(4096)

    def end(self):
        self.limit(-1)

    def close(self):
        pass


class FailedSync:
    cause = "Input/output error"

    def __init__(self, daemon):
        self.daemon, self.state, self.switch = daemon, daemon.state, daemon.folder / "failing"
        daemon.options["env"] = sabotaged(syncs=self.switch)

    def begin(self):
        """Only a sync can show the fault, and by then its moves have been acknowledged."""
        self.switch.touch()
        rpc = self.daemon.rpc()
        wait_until(lambda: not accepts(rpc, "session.move", session="ballast", moves="AB BA"))

    def end(self):
        self.switch.unlink()

    def close(self):
        pass


def accepts(rpc, method, **params):
    try:
        return rpc(method, **params)
    except Refused as refusal:
        assert refusal.code == "storage", refusal
        return None


@pytest.fixture(params=[FullDisk, SizeLimit, FailedSync])
def disk(request, programs, folder):
    daemon = Daemon(programs, folder / "daemon")
    with closing(request.param(daemon)) as disk:
        rpc = daemon.start().rpc()
        rpc("session.new", name="ballast")
        rpc("session.new", name="game")
        rpc("assignment.post", text=ONE_DISK)
        yield disk
        daemon.stop()
        assert_sound(shutil.copytree(disk.state, folder / "last") / "hanoi.db")


def recover(disk):
    disk.end()
    rpc = disk.daemon.rpc()
    wait_until(lambda: accepts(rpc, "session.move", session="ballast", moves="AB BA"))


def everything(rpc):
    return [rpc("session.status", session="game"), history(rpc, "game"),
            rpc("session.share", session="game"), rpc("job.list"), rpc("assignment.list"),
            [each["session"] for each in rpc("session.list")["sessions"]],
            rpc("grade.list", assignment="hw1"), rpc("submission.list", assignment="hw1")]


def test_each_change_is_refused_whole_until_the_disk_is_back(disk):
    rpc, watcher = disk.daemon.rpc(), disk.daemon.rpc()
    rpc("session.move", session="game", packed=THERE_AND_BACK * 1000 + b"\x02")
    rpc("job.get", id=hand_in(rpc, user="student1"), wait=True)
    student = {"assignment": "hw1", "user": "student1"}
    rpc("rejudge.add", **student)
    rpc("rejudge.get", **student)
    files, game = upload(rpc, QUICK), {"session": "game"}
    changes = [
        ("session.move", {**game, "moves": "AB"}),
        ("session.undo", {**game, "count": 1500}),
        ("session.hint", game),
        ("session.reset", game),
        ("session.share", {**game, "user": "61001", "access": "play"}),
        ("session.new", {"name": "other"}),
        ("session.remove", {"session": "ballast"}),
        ("upload.add", {"upload": files, "name": "notes.txt", "data": "more"}),
        ("submission.add", {**student, "upload": files}),
        ("job.submit", {"upload": upload(rpc, QUICK), "settings": {"disks": "1"}}),
        ("rejudge.apply", {}),
        ("rejudge.add", student),
        ("grade.override", {**student, "score": 1, "why": "a test"}),
        ("assignment.post", {"text": ONE_DISK.replace("hw1", "hw2")}),
    ]
    watcher("session.watch", **game)
    before = everything(rpc)
    disk.begin()
    for method, params in changes:
        refusal = rpc.refusal(method, **params)
        assert refusal.code == "storage" and disk.cause in refusal.message, method
        assert everything(rpc) == before, method
    watcher("hello")
    assert [event for event in watcher.events if event["event"] != "status"] == []

    recover(disk)
    assert everything(rpc) == before
    for method, params in changes:
        rpc(method, **params)
    assert rpc("session.status", **game)["revision"] == before[0]["revision"] + 4
    assert len(rpc("submission.list", assignment="hw1")["submissions"]) == 2


def test_a_result_waits_for_the_disk_and_is_recorded_once(disk, folder):
    rpc, runs, gate = disk.daemon.rpc(), folder / "runs", folder / "gate"
    folder.chmod(0o777)
    gated = f"{QUICK}[ $1 = 1 ] || exit\n"  # a larger run only teaches the notation
    gated += f"echo run >>{runs}\nuntil [ -e {gate} ]; do sleep 0.02; done\n"
    id = hand_in(rpc, gated, no_sandbox=True)
    wait_until(runs.exists)
    disk.begin()
    gate.touch()
    wait_until(lambda: not disk.daemon.runners())
    for _ in range(200):
        assert rpc("job.get", id=id)["state"] == "queued"
    disk.end()
    assert [each["score"] for each in rpc("job.get", id=id, wait=True)["history"]] == [10]
    assert runs.read_text() == "run\n"


def test_what_a_client_left_meanwhile_is_cleared_afterwards(disk):
    leaver = disk.daemon.rpc()
    practise(leaver, ENDLESS)
    wait_until(disk.daemon.runners)
    disk.begin()
    leaver.close()
    wait_until(lambda: not disk.daemon.runners())
    recover(disk)
    rpc = disk.daemon.rpc()
    wait_until(lambda: rpc("job.list")["jobs"] == [])
    assert not disk.daemon.runners()


@pytest.mark.parametrize("disk", [FullDisk], indirect=True)
@pytest.mark.parametrize("ending", [Daemon.kill, Daemon.stop])
def test_a_daemon_starts_on_a_full_disk_with_all_that_it_had(disk, ending):
    rpc = disk.daemon.rpc()
    rpc("session.move", session="game", moves="AC AB")
    upload(rpc, QUICK)
    before = everything(rpc)
    disk.begin()
    ending(disk.daemon)
    assert everything(disk.daemon.start().rpc()) == before
    recover(disk)


@pytest.mark.parametrize("disk", [FullDisk], indirect=True)
def test_a_backup_without_room_fails_and_spares_the_last_one(disk, folder):
    client = disk.daemon.client()
    client("backup", "copy.db")
    before = (folder / "copy.db").read_bytes()
    disk.begin()
    assert disk.cause in client.error("backup", "copy.db")["message"]
    assert (folder / "copy.db").read_bytes() == before
    disk.end()
    client("backup", "copy.db")
    assert_sound(folder / "copy.db")


@pytest.mark.parametrize("disk", [FullDisk], indirect=True)
@pytest.mark.parametrize("seed", seeds(1, 20))
def test_memory_and_disk_agree_wherever_the_room_ends(disk, seed):
    chance, moves, refusals = random.Random(seed), b"", 0
    for _ in range(20 if SOAK else 5):
        rpc = disk.daemon.rpc()
        disk.leave(chance.randrange(200 << 10))
        while len(moves) < 2 << 20:
            more = chance.choice([THERE_AND_BACK, b"\x02\x20"]) * chance.choice([1, 500, 40000])
            if not accepts(rpc, "session.move", session="game", packed=more):
                refusals += 1
                break
            moves += more
        assert history(rpc, "game") == moves
        disk.daemon.kill()
        rpc = disk.daemon.start().rpc()
        assert history(rpc, "game") == moves
        disk.end()
        if len(moves) > 500000 and accepts(rpc, "session.reset", session="game"):
            moves = b""
    assert refusals > 0


@pytest.mark.parametrize("disk", [FailedSync], indirect=True)
def test_no_receipt_is_given_without_a_sync(disk, folder):
    rpc = disk.daemon.rpc()
    files = upload(rpc, QUICK)
    rpc("assignment.post", text=ONE_DISK)  # its reply shows that no sync is outstanding
    disk.switch.touch()
    with pytest.raises(ConnectionError):
        rpc("submission.add", assignment="hw1", upload=files)
    recover(disk)
    # The kernel may drop what it failed to write, so the log from before cannot be relied on.
    alone = shutil.copy(disk.state / "hanoi.db", folder)
    assert query(alone, "SELECT count(*) FROM submissions") == [(1,)]
