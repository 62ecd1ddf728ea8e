"""Every method at its limit: the longest that the event loop then works without a break."""

import mmap
import os
import resource
import socket
import sqlite3
import struct
import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

from measure import Bench, report
from servers import Rpc, Server

GOAL_MS = 20
MOVES, SESSIONS, SHARES, WATCHERS = 1 << 26, 1_000, 1_000, 1_000
ATTEMPTS, STUDENTS, TESTS, ASSIGNMENTS = 1_000, 2_000, 128, 200
LAB_DISKS, FINISHES = 18, 20
FILES, UPLOAD_BYTES, PIECE_BYTES = 256, 16 << 20, (2 << 20) - 1024
TRACED = "#!/bin/sh\nyes 'a long line of no use to anyone' | head -n 2000 >&2\necho 'A -> B'\n"
MODEL = "#!/bin/sh\nexec seq 10000 11023\n"  # 128 of these fill the limit
EXPECTED_FOLDER = "hanoi-expected/e3a210b3b7c94c2f"  # for "model.sh"


class Daemon:
    """Calls through it are timed, with whatever they leave for later turns."""

    def __init__(self, bench: Bench, folder: Path) -> None:
        self.folder, self.longest = folder, dict[str, float]()
        record = folder / "longest"
        record.write_bytes(bytes(8))
        with record.open("r+b") as file:
            self.record = mmap.mmap(file.fileno(), 8)
        self.server = Server(
            folder, [bench.build / "hanoid", "--socket", folder / "sock", "--state-dir", folder],
            {**os.environ, "LD_PRELOAD": str(bench.tool("turn-timer.so")),
             "TURN_TIMER_FILE": str(record)})
        self.start()

    def start(self) -> None:
        self.server.start()
        self.rpc, self.observer = Rpc(self.server.socket), Rpc(self.server.socket)

    def restart(self, script: str = "") -> None:
        """So that nothing is cached. The script changes the database meanwhile."""
        self.server.stop()
        with closing(sqlite3.connect(self.folder / "hanoi.db")) as database:
            database.executescript(script)
        self.start()

    def timing(self, method: str, work: Callable[[], Any], turns_after: int = 2) -> Any:
        self.observer("hello")
        self.record[:] = bytes(8)
        result = work()
        for _ in range(turns_after):
            self.observer("hello")
        [nanoseconds] = struct.unpack("q", self.record)
        self.longest[method] = max(self.longest.get(method, 0), nanoseconds / 1e6)
        return result

    def __call__(self, method: str, **params: Any) -> Any:
        return self.timing(method, lambda: self.rpc(method, **params))

    def pages(self, method: str, **params: Any) -> None:
        while (after := self(method, **params)["next"]) is not None:
            params["after"] = after


def fill_session(daemon: Daemon, name: str) -> None:
    laps = b"\x01\x12\x20" * (PIECE_BYTES // 3)
    daemon("session.new", name=name, disks=64)
    for done in range(0, MOVES, len(laps)):
        daemon("session.move", packed=laps[:MOVES - done])


def solve(disks: int) -> bytes:
    """From A to B, packed."""
    moves = {(a, b): b"" for a in range(3) for b in range(3) if a != b}
    for _ in range(disks):
        moves = {(a, b): moves[a, 3 - a - b] + bytes([a << 4 | b]) + moves[3 - a - b, b]
                 for a, b in moves}
    return moves[0, 1]


def long_sessions(daemon: Daemon) -> None:
    for method in ("session.undo", "session.reset", "session.remove"):
        params = {"count": MOVES} if method == "session.undo" else {}
        fill_session(daemon, method)
        daemon("session.history", after=MOVES // 2)
        daemon("session.status")
        daemon("session.hint")
        daemon.timing(method, lambda: daemon.rpc(method, **params), turns_after=300)
    # The first wasted move comes at the very end of a full message.
    best = solve(21)[:PIECE_BYTES]
    daemon("session.new", disks=64)
    daemon("session.move", packed=best + bytes([best[-1] >> 4 | best[-1] << 4 & 0xF0]))
    daemon("session.new", disks=12, pegs=4)
    daemon("session.move", moves="AB BA " * (PIECE_BYTES // 6))


def many_sessions(daemon: Daemon) -> None:
    daemon.rpc.each("session.new", ({"disks": 64, "random": n} for n in range(SESSIONS)))
    daemon.rpc.each("session.share",
                    ({"user": str(70_000 + n), "access": "watch"} for n in range(SHARES - 1)))
    daemon.restart()
    daemon("session.share", user="69999", access="play")
    daemon.pages("session.list", all=True)
    daemon("session.new", disks=64)
    watchers = [Rpc(daemon.server.socket) for _ in range(WATCHERS)]
    for watcher in watchers:
        daemon.timing("session.watch", lambda: watcher("session.watch"))
    daemon("session.move", moves="AB")


def full_upload(daemon: Daemon, name: str, content: str) -> int:
    upload: int = daemon("upload.add", name=name, data=content)["upload"]
    for number in range(FILES - 2):
        daemon("upload.add", upload=upload, name=f"{name}-{number}.dat", data="x")
    for left in range(UPLOAD_BYTES - len(content) - FILES, 0, -PIECE_BYTES):
        daemon("upload.add", upload=upload, name=f"{name}.dat", data=bytes(min(left, PIECE_BYTES)))
    return upload


def assignment(name: str, tests: int, due: str = "2001-01-01") -> str:
    head = f"[assignment]\nname = {name}\ndue = {due}\nlate-penalty = 10%\n"
    return head + "".join(f"[test t{n}]\ndisks = 2\npoints = 1\n" for n in range(tests))


def expected_outputs(daemon: Daemon) -> None:
    def params() -> dict[str, Any]:
        upload = daemon("upload.add", name=f"{EXPECTED_FOLDER}/model.sh", data=MODEL)["upload"]
        return {"text": text, "with": upload}

    text = "[assignment]\nname = model\nexpect-from = model.sh\n" + "".join(
        f"[test t{n}]\ndisks = 2\ninput = {n}\npoints = 1\n" for n in range(TESTS))
    daemon("assignment.expect", **params())
    daemon("assignment.post", **params())
    upload = daemon("upload.add", name="solver.sh", data=MODEL)["upload"]
    daemon("job.get", wait=True, id=daemon("job.submit", assignment="model", upload=upload)["id"])


def large_work(daemon: Daemon) -> None:
    text = assignment("large", TESTS)
    for _ in range(2):
        daemon("assignment.post", text=text, **{"with": full_upload(daemon, "given", "")})
    daemon.pages("assignment.files", assignment="large")
    expected_outputs(daemon)
    practice = daemon("job.submit", assignment="large", hidden=True,
                      upload=full_upload(daemon, "solver.sh", TRACED))["id"]
    daemon("job.get", id=practice, wait=True)
    receipt = daemon("submission.add", assignment="large",
                     upload=full_upload(daemon, "solver.sh", TRACED))
    daemon("job.get", id=receipt["id"], wait=True)
    daemon.pages("submission.files", id=receipt["id"])
    for _ in range(4):
        full_upload(daemon, "unused", "")
    daemon.timing("upload.add", lambda: daemon.rpc.socket.shutdown(socket.SHUT_RDWR),
                  turns_after=50)
    daemon.restart()
    for number in range(ASSIGNMENTS):
        daemon("assignment.post", text=assignment(f"a{number}", TESTS))
    daemon.pages("assignment.list")
    daemon.pages("daemon.backup")


def hand_in(daemon: Daemon, name: str, users: list[str]) -> list[int]:
    """Work that is no program is judged quickest. Each result then gets a diagnosis of its own."""
    files = ({"name": "notes.pdf", "data": f"%PDF {n}"} for n in range(len(users)))
    uploads = daemon.rpc.each("upload.add", files)
    receipts = daemon.rpc.each("submission.add", (
        {"assignment": name, "user": user, "import": True, **upload}
        for user, upload in zip(users, uploads)))
    daemon.pages("job.queue")
    daemon("job.cancel", id=daemon("job.doctor")["id"])
    daemon.rpc("grade.list", assignment=name, wait=True)
    diagnosis = "json_object('code', 'parity', 'message', id || printf('%.150c', '.'))"
    daemon.restart(f"UPDATE jobs SET summary = json_set(summary, '$.all.diagnosis', {diagnosis},"
                   f" '$.visible.diagnosis', {diagnosis}) WHERE id >= {receipts[0]['id']}")
    return [receipt["id"] for receipt in receipts]


def many_attempts(daemon: Daemon) -> None:
    daemon("assignment.post", text=assignment("busy", 1))
    first, *_ = hand_in(daemon, "busy", ["one"] * (ATTEMPTS - 1))
    one = {"assignment": "busy", "user": "one"}
    upload = daemon("upload.add", name="notes.pdf", data="%PDF")["upload"]
    daemon("submission.add", upload=upload, **one, **{"import": True})
    calls: list[tuple[str, dict[str, Any]]] = [
        ("job.get", {"id": first}),
        ("assignment.get", one),
        ("assignment.extend", {**one, "due": "2002-01-01"}),
        ("assignment.preview", {"text": assignment("busy", TESTS, due="2000-01-01")}),
        ("grade.list", {**one, "wait": True}),
        ("grade.override", {**one, "score": 1, "why": "a benchmark"}),
        ("grade.comment", {**one, "text": "x" * 1000}),
        ("grade.note_lateness", {**one, "text": "x" * 1000}),
        ("submission.list", one),
        ("submission.redate", {"id": first, "at": "2003-01-01"}),
        ("submission.withdraw", {"id": first, "why": "a benchmark"}),
    ]
    for method, params in calls:
        daemon.restart()
        daemon(method, **params)
    daemon.pages("submission.list", **one)
    daemon("assignment.post", text=assignment("busy", TESTS))
    daemon("rejudge.add", **one)
    daemon("rejudge.get", **one)
    daemon("rejudge.apply")


def large_class(daemon: Daemon) -> None:
    users = [f"student{n}" for n in range(STUDENTS)]
    daemon("assignment.post", text=assignment("class", 1))
    hand_in(daemon, "class", users)
    daemon.pages("assignment.preview", text=assignment("class", TESTS, due="2000-01-01"))
    for method in ("grade.list", "submission.list"):
        daemon.pages(method, assignment="class")
    daemon.pages("student.list")
    daemon.pages("job.list")
    daemon("assignment.get", assignment="class")
    daemon.rpc.each("rejudge.add", ({"assignment": "class", "user": user} for user in users))
    daemon("rejudge.apply")
    daemon("assignment.withdraw", assignment="class", why="a benchmark")


def lab(name: str, puzzles: int, disks: int) -> str:
    head = f"[assignment]\nname = {name}\ndisks = {disks}\nto = B\n"
    return head + "".join(f"[puzzle p{n}]\npoints = 1\n" for n in range(puzzles))


def long_finish(daemon: Daemon) -> None:
    """Moves that came a few at a time are stored in the most rows."""
    moves = solve(LAB_DISKS)
    daemon("assignment.post", text=lab("long", 1, LAB_DISKS))
    daemon("lab.start", assignment="long")
    daemon.rpc.each("session.move", ({"packed": moves[:-1][done:done + 65]}
                                     for done in range(0, len(moves), 65)))
    daemon.restart()
    daemon("session.move", packed=moves[-1:])
    daemon("finish.get", id=1)
    daemon("assignment.post", text=lab("batch", 1, LAB_DISKS))
    daemon("lab.start", assignment="batch")
    daemon("session.move", packed=moves)


def many_finishes(daemon: Daemon) -> None:
    daemon("assignment.post", text=lab("full", TESTS, 1))
    for number in range(TESTS):
        for detours in reversed(range(FINISHES)):
            daemon.rpc("lab.start", assignment="full", puzzle=f"p{number}")
            daemon.rpc("session.move", moves="AC CA " * detours + "AB")
    daemon.restart()
    daemon.pages("session.list", all=True)
    daemon("lab.get", assignment="full")
    daemon("lab.start", assignment="full", puzzle="p0")
    daemon.pages("grade.list", assignment="full")
    daemon.pages("finish.list", assignment="full")
    daemon.pages("finish.list", assignment="full", user=daemon("hello")["user"])
    daemon.pages("assignment.preview", text=lab("full", TESTS, 2))
    daemon("assignment.post", text=lab("full", TESTS, 2))
    daemon("lab.start", assignment="full")


def stopping(daemon: Daemon) -> None:
    def stop() -> None:
        daemon.rpc("daemon.stop")
        daemon.server.process.wait()

    daemon.timing("daemon.stop", stop, turns_after=0)


CASES = [long_sessions, many_sessions, large_work, many_attempts, large_class, long_finish,
         many_finishes, stopping]


def run(bench: Bench) -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    longest: dict[str, tuple[float, str]] = {}
    for case in CASES:
        with tempfile.TemporaryDirectory(dir=bench.scratch) as folder:
            daemon = Daemon(bench, Path(folder))
            try:
                methods = daemon("hello")["methods"]
                case(daemon)
            finally:
                daemon.server.stop()
        for method, ms in daemon.longest.items():
            longest[method] = max(longest.get(method, (0, "")), (ms, case.__name__))
    for method, (ms, name) in sorted(longest.items()):
        report(f"{method}: longest turn", name.replace("_", " "), ms, "ms", at_most=GOAL_MS)
    if missing := set(methods) - set(longest):
        raise SystemExit(f"bench_turns.py has no case for {', '.join(sorted(missing))}")
