"""Drives the real programs. Every daemon here has a socket and a state of the test's own."""

import grp
import io
import json
import os
import socket
import subprocess
import time
import zipfile
from pathlib import Path

import msgpack
import pytest

TESTS = Path(__file__).resolve().parent.parent
TOP = TESTS.parent
EXERCISES = TOP / "docs/examples/exercises"
BUILD = Path(os.environ.get("HANOI_BUILD", TOP / "build" / "release"))
SANITIZED = bool(os.environ.get("HANOI_SANITIZED"))
# Searching for fixes starts runners at times of its own. A test that wants it gives `fix-time`.
os.environ["HANOI_FIX_TIME"] = "0"
SERVICE, STAFF_GROUP = 61000, grp.getgrgid(1)
STUDENT, TEACHER = 61001, 61005

needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as other users")


def solution(disks, source="A", target="C", spare="B"):
    """The optimal moves, as (disk, from, to)."""
    if disks:
        yield from solution(disks - 1, source, spare, target)
        yield disks, source, target
        yield from solution(disks - 1, spare, target, source)


def arrows(disks):
    return "".join(f"{source} -> {target}\n" for _, source, target in solution(disks))


def python_solver(pegs='"A", "C", "B"', second="spare, target, source", disks="int(input())"):
    """The source of a solver, which is right unless told otherwise."""
    return f"""
def solve(n, source, target, spare):
    if n > 0:
        solve(n - 1, source, spare, target)
        print("Move disk", n, "from", source, "to", target)
        solve(n - 1, {second})
solve({disks}, {pegs})
"""


def check(hanoi, text, *arguments):
    """The report on a text, whatever its verdict."""
    return hanoi.json("check", *arguments, stdin=text, exits=None)


def review_codes(reviewed):
    return [entry["code"] for entry in reviewed["review"]]


def scores(client, assignment="hw1"):
    """By student, once all their work is judged."""
    grades = client.json("grades", assignment, "--wait")["grades"]
    return {grade["user"]: grade["score"] for grade in grades}


def zipped(files):
    """`files` maps names, or ZipInfo objects, to contents."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.01)
    return result


def credentials(uid, groups=()):
    """Arguments for subprocess that run a program as another user."""
    return {} if uid is None else {"user": uid, "group": uid, "extra_groups": list(groups)}


class Client:
    """The `hanoi` program, as one user with one environment."""

    def __init__(self, programs, folder, uid=None, groups=(), **variables):
        self.programs, self.folder, self.uid, self.groups = programs, folder, uid, groups
        kept = {key: value for key, value in os.environ.items()
                if key.endswith("SAN_OPTIONS") or key in ("HANOI_FIX_TIME", "HANOI_CACHE_DIR")}
        self.env = {"PATH": os.environ["PATH"], "HOME": str(folder), **kept}
        self.env.update({key: str(value) for key, value in variables.items()})

    def command(self, *arguments):
        return [str(self.programs / "hanoi"), *map(str, arguments)]

    def options(self):
        return {"env": self.env, "cwd": self.folder, **credentials(self.uid, self.groups)}

    def __call__(self, *arguments, stdin="", exits=0):
        """Runs to the end. `exits=None` accepts any exit code."""
        done = subprocess.run(
            self.command(*arguments),
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            timeout=300,
            **self.options(),
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert "Sanitizer" not in done.stderr and "runtime error:" not in done.stderr, done.stderr
        assert exits in (None, done.returncode), (done.returncode, done.stdout, done.stderr)
        return done

    def json(self, *arguments, **options):
        return json.loads(self("--json", *arguments, **options).stdout)

    def json_lines(self, *arguments, **options):
        lines = self("--json", *arguments, **options).stdout.splitlines()
        return [json.loads(line) for line in lines]

    def error(self, *arguments, exits=1, **options):
        return self.json(*arguments, exits=exits, **options)["error"]

    def spawn(self, *arguments, **options):
        options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "text": True, **options}
        return subprocess.Popen(self.command(*arguments), **self.options(), **options)


class Refused(Exception):
    def __init__(self, code, message):
        super().__init__(code, message)
        self.code, self.message = code, message


class Rpc:
    """A connection through the stock msgpack library."""

    def __init__(self, path, uid=None, groups=()):
        self.socket = socket.socket(socket.AF_UNIX)
        self.unpacker = msgpack.Unpacker()
        self.events = []
        if uid is None:
            self.socket.connect(str(path))
        else:
            self._connect_as(path, uid, groups)
        self.socket.settimeout(120)

    def _connect_as(self, path, uid, groups):
        """The daemon sees whoever called connect(), so a child does that on our socket."""
        if (child := os.fork()) == 0:
            try:
                os.setgroups(list(groups))
                os.setgid(uid)
                os.setuid(uid)
                self.socket.connect(str(path))
                os._exit(0)
            finally:
                os._exit(1)
        assert os.waitpid(child, 0)[1] == 0

    def send(self, method, params=None, id=1):
        self.socket.sendall(msgpack.packb([0, id, method, [params or {}]]))

    def receive(self):
        """The next message, or None once the daemon has hung up."""
        while (message := next(self.unpacker, None)) is None:
            try:
                data = self.socket.recv(1 << 16)
            except ConnectionResetError:
                return None
            if not data:
                return None
            self.unpacker.feed(data)
        return message

    def result(self):
        while (message := self.receive()) and message[0] == 2:
            self.events.append(message[2][0])
        if message is None:
            raise ConnectionError(self.events)
        if message[2] is not None:
            raise Refused(*message[2])
        return message[3]

    def __call__(self, method, **params):
        self.send(method, params)
        return self.result()

    def refusal(self, method, **params):
        with pytest.raises(Refused) as caught:
            self(method, **params)
        return caught.value

    def close(self):
        self.socket.close()


class Daemon:
    """A `hanoid` in the foreground. `options` go to subprocess.Popen."""

    def __init__(self, programs, folder, *arguments, uid=None, **options):
        folder.mkdir(exist_ok=True)
        if uid is not None:
            os.chown(folder, uid, uid)
        self.programs, self.folder = programs, folder
        self.socket, self.state, self.log = folder / "sock", folder / "state", folder / "log"
        self.command = [programs / "hanoid", "--socket", self.socket, "--state-dir", self.state]
        self.command += map(str, arguments)
        self.options = {**credentials(uid), **options}
        self.process = None

    def start(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(self.command, stderr=log, **self.options)
        wait_until(self._answers)
        return self

    def _answers(self):
        assert self.process.poll() is None, self.log.read_text()
        with socket.socket(socket.AF_UNIX) as probe:
            return probe.connect_ex(str(self.socket)) == 0

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        """Asks for a clean stop, and insists on one."""
        if self.process and self.process.returncode is None:
            self.process.terminate()
            assert self.process.wait(60) == 0, self.log.read_text()

    def client(self, uid=None, groups=(), **variables):
        return Client(self.programs, self.folder.parent, uid, groups, HANOI_SOCKET=self.socket,
                      **variables)

    def rpc(self, uid=None, groups=()):
        return Rpc(self.socket, uid, groups)

    def resident_kib(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmRSS:")[2].split()[0])

    def runners(self):
        """The pids of its children."""
        pid = self.process.pid
        return [int(word) for word in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]
