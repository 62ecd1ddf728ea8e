"""What the tests of faults share. `./run soak` makes them long, and gives them a new seed."""

import gzip
import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from harness import BUILD, TESTS

SOAK = "HANOI_SOAK_SEED" in os.environ
SEED = int(os.environ.get("HANOI_SOAK_SEED", 0))
KEPT_DATABASES = sorted((TESTS / "fixtures" / "databases").glob("*.db.gz"))

ONE_DISK = "[assignment]\nname = hw1\n[test one]\ndisks = 1\nwall-limit = 300\npoints = 10\n"
QUICK = "#!/bin/sh\necho 'A -> C'\n"
ENDLESS = "#!/bin/sh\nexec sleep 300\n"


def seeds(short, long):
    return range(SEED, SEED + (long if SOAK else short))


def sabotaged(**variables):
    """An environment for a daemon. saboteur.c has the variables."""
    asan = os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"
    return {**os.environ, "LD_PRELOAD": str(BUILD / "tests" / "saboteur.so"), "ASAN_OPTIONS": asan,
            **{f"SABOTEUR_{name.upper()}": str(value) for name, value in variables.items()}}


def upload(rpc, source):
    return rpc("upload.add", name="solver.sh", data=source)["upload"]


def hand_in(rpc, source=QUICK, **params):
    return rpc("submission.add", assignment="hw1", upload=upload(rpc, source), **params)["id"]


def practise(rpc, source=QUICK):
    settings = {"disks": "1", "wall-limit": "300"}
    return rpc("job.submit", upload=upload(rpc, source), settings=settings)["id"]


def pages(rpc, method, field, **params):
    while True:
        page = rpc(method, **params)
        yield page[field]
        if page["next"] is None:
            return
        params["after"] = page["next"]


def history(rpc, session):
    return b"".join(pages(rpc, "session.history", "packed", session=session))


def restore(daemon, kept):
    """Gives a daemon that is not running a kept database, and nothing else."""
    daemon.state.mkdir(exist_ok=True)
    for file in daemon.state.iterdir():
        file.unlink()
    (daemon.state / "hanoi.db").write_bytes(gzip.decompress(kept.read_bytes()))
    return daemon.state / "hanoi.db"


def query(database, text):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(text).fetchall()


def assert_sound(database):
    assert query(database, "PRAGMA integrity_check") == [("ok",)]
    assert query(database, "PRAGMA foreign_key_check") == []


def descriptors(daemon):
    return {int(entry.name) for entry in Path(f"/proc/{daemon.process.pid}/fd").iterdir()}


def connect_until_refused(daemon, uid=None):
    """The connections that were admitted, and the code of the refusal."""
    admitted = []
    while True:
        rpc = daemon.rpc(uid)
        with suppress(BrokenPipeError):
            rpc.send("hello")
        if (reply := rpc.receive())[0] == 2:
            assert rpc.receive() is None
            return admitted, reply[2][0]["code"]
        admitted.append(rpc)
