"""
The limits that the manual states, at each and just past it, with memory and CPU time capped.
test_protocol.py has those on a message's size and depth, and test_judge.py those on a submission.
"""

import sqlite3
from contextlib import closing, suppress

import msgpack
import pytest
from faults import ENDLESS, ONE_DISK, QUICK, SOAK, hand_in, upload
from harness import SANITIZED, STUDENT, Client, Daemon, Refused, needs_root, python_solver, zipped
from solvers import c_program, judge, python_program

pytestmark = pytest.mark.soak
slow = pytest.mark.skipif(not SOAK, reason="only ./run soak has the time")

MIB = 1 << 20
LIMITS = {}

# Soft limits, since a sandbox sets its own. Sanitizers need far more of both.
CAP = [] if SANITIZED else ["prlimit", f"--data={256 * MIB}:", f"--cpu={120 if SOAK else 30}:"]


class CappedClient(Client):
    def command(self, *arguments):
        return CAP + super().command(*arguments)


@pytest.fixture
def daemon(programs, folder):
    daemon = Daemon(programs, folder / "daemon", "--shared", "--workers", 1)
    daemon.command[:0] = CAP
    yield daemon.start()
    daemon.stop()


@pytest.fixture
def client(daemon, programs, folder):
    return CappedClient(programs, folder, HANOI_SOCKET=daemon.socket)


class Scene:
    """What an attempt may use. Whichever way it goes, a refusal is raised as Refused."""

    def __init__(self, daemon, client, write):
        self.daemon, self.client, self.write, self.rpc = daemon, client, write, daemon.rpc()
        self.rpc("assignment.post", text=ONE_DISK)

    def run(self, *arguments, **options):
        answer = self.client.json(*arguments, exits=None, **options)
        if "error" in answer:
            raise Refused(answer["error"]["code"], answer["error"]["message"])
        return answer


def limit(most, words, *marks):
    """Registers an attempt, which is given an amount, and the words of its refusal."""
    def register(attempt):
        LIMITS[attempt.__name__] = pytest.param(attempt, most, words, marks=marks)
    return register


def repeat(count, request, rpc):
    """Many requests, a hundred under way at a time. `request` makes each from its number."""
    for start in range(0, count, 100):
        batch = range(start, min(start + 100, count))
        for number in batch:
            rpc.send(*request(number))
        for _ in batch:
            rpc.result()


@limit(64, "1 to 64")
def disks(scene, count):
    assert scene.run("new", "-n", count)["optimum"] == str(2**64 - 1)


@limit(8, "3 to 8")
def pegs(scene, count):
    scene.run("new", "--pegs", count)


@limit(64, "1 to 64")
def name_length(scene, length):
    assert scene.run("new", "x" * length)["session"] == "x" * length


@limit(65536, "at most 65536 values")
def message_values(scene, count):
    rpc = scene.daemon.rpc()
    rpc.socket.sendall(msgpack.packb([2, "ignored", [0] * (count - 3)]))
    with suppress(BrokenPipeError):
        rpc.send("hello")
    if (reply := rpc.receive())[0] == 2:
        raise Refused(**reply[2][0])


@limit(2**26, "at most 67108864 moves")
def session_moves(scene, count):
    with suppress(Refused):
        scene.rpc("session.new", name="long")
    have = scene.rpc("session.status")["moves"]
    while have < count:
        packed = (b"\x01\x10" * (MIB // 2))[:count - have]
        have = scene.rpc("session.move", packed=packed)["moves"]


@limit(1000, "at most 1000 users")
def shares(scene, count):
    """Each reply lists them all, so all but the last are put there directly."""
    name = scene.rpc("session.new")["session"]
    scene.daemon.stop()
    with closing(sqlite3.connect(scene.daemon.state / "hanoi.db")) as database, database:
        database.executemany("INSERT INTO shares SELECT id, ?, 1 FROM sessions WHERE name = ?",
                             [(70000 + i, name) for i in range(count - 1)])
    scene.rpc = scene.daemon.start().rpc()
    assert len(scene.run("share", "--watch", STUDENT)["shares"]) == count


@limit(64 << 10, "65536 bytes")
def assignment_bytes(scene, size):
    comments = ("; " + "x" * 97 + "\n") * ((size - len(ONE_DISK)) // 100)
    scene.run("assign", scene.write("hw.ini", (ONE_DISK + comments).ljust(size, "\n")))


@limit(128, "at most 128 tests")
def assignment_tests(scene, count):
    groups = "".join(f"[test t{i}]\ndisks = 1\npoints = 1\n" for i in range(count))
    scene.run("assign", scene.write("hw.ini", "[assignment]\nname = hw2\n" + groups))
    id = scene.rpc("submission.add", assignment="hw2", upload=upload(scene.rpc, QUICK))["id"]
    assert scene.rpc("job.get", id=id, wait=True)["score"] == count


@limit(1000, "at most 1000 times", slow)
def attempts(scene, count):
    for _ in range(scene.rpc("assignment.get", assignment="hw1")["attempts_used"], count):
        hand_in(scene.rpc, ENDLESS)
    assert scene.run("grades", "hw1")["grades"][0]["pending"] == count


@limit(20, "twice that")
def override_score(scene, score):
    user = scene.rpc("hello")["user"]
    assert scene.run("override", "hw1", user, "--score", score, "--why", "extra")["score"] == score


@limit(16 * MIB, "16777216 bytes")
def gradebook_bytes(scene, size):
    scene.rpc("job.get", id=hand_in(scene.rpc, user="student1"), wait=True)
    start = "Username,hw1,Notes\nstudent1,,\n"
    rows = "".join(f"other{i},,{'x' * 4000}\n" for i in range(4100))
    scene.write("book.csv", (start + rows + "last,,").ljust(size - 1, "x") + "\n")
    assert scene.run("grades", "hw1", "--into", "book.csv")["gradebook"]["filled"] == 1


@limit(3, "at most 3 deep")
def archive_depth(scene, depth):
    data = zipped({"a.py": python_solver()})
    for _ in range(depth - 1):
        data = zipped({"again.zip": data})
    scene.write("work/a.zip", data)
    assert scene.run("judge", "-n", 1, "work")["verdict"] == "optimal"


@limit(MIB, "at most 1 MiB")
def source_bytes(scene, size):
    result = scene.run("judge", "-n", 1, scene.write("a.py", python_solver().ljust(size, "\n")))
    if result["verdict"] != "optimal":
        raise Refused(result["verdict"], result["message"])


@limit(8, "8 wordings at most")
def wordings(scene, count):
    notation = " || ".join(f"{'m' * (i + 1)} {{from}}>{{to}}" for i in range(count))
    report = scene.run("check", "-n", 1, "--notation", notation, stdin="m" * count + " A>C\n")
    assert report["verdict"] == "optimal"


def ask_for(option):
    def attempt(scene, amount):
        rpc = scene.daemon.rpc(STUDENT)
        rpc("job.submit", upload=upload(rpc, QUICK), settings={option: str(amount)})
    attempt.__name__ = option
    return attempt


limit(10, "only staff", needs_root)(ask_for("time-limit"))
limit(32, "only staff", needs_root)(ask_for("wall-limit"))
limit(1024, "only staff", needs_root)(ask_for("memory-limit"))


@pytest.mark.parametrize("attempt, most, words", LIMITS.values(), ids=LIMITS)
def test_a_limit_can_be_reached_and_not_passed(daemon, client, write, attempt, most, words):
    scene = Scene(daemon, client, write)
    attempt(scene, most)
    with pytest.raises(Refused) as caught:
        attempt(scene, most + 1)
    assert words in caught.value.message


@needs_root
def test_one_user_may_use_up_every_default_quota_at_once(daemon):
    rpc, *others = [daemon.rpc(STUDENT) for _ in range(128)]
    assert daemon.rpc(STUDENT).receive()[2][0]["code"] == "limit"
    repeat(1000, lambda i: ("session.new", {"name": f"s{i}"}), rpc)
    assert "1000 sessions" in rpc.refusal("session.new").message
    for number, other in enumerate([rpc, *others]):
        for _ in range(2 if SOAK else 0):
            other("session.move", session=f"s{number}", packed=b"\x01\x10" * (MIB // 2))
    if SOAK:
        assert "stored bytes" in rpc.refusal("session.move", moves="AB").message
    spin = {"upload": upload(rpc, ENDLESS), "settings": {"disks": "1-9", "wall-limit": "32"}}
    repeat(16, lambda i: ("job.submit", spin), rpc)
    assert rpc.refusal("job.submit", **spin).code == "queue-full"


@needs_root
def test_submissions_have_an_allowance_of_their_own(start_daemon):
    daemon = start_daemon("--shared", "--stored-mib", 1)
    daemon.rpc()("assignment.post", text=ONE_DISK)
    rpc = daemon.rpc(STUDENT)
    hand_in(rpc, QUICK.ljust(MIB - 1000, "#"))
    hand_in(rpc, QUICK.ljust(1000, "#"))  # the one that passes it is still taken
    files = upload(rpc, QUICK)
    assert rpc.refusal("submission.add", assignment="hw1", upload=files).code == "limit"


def test_the_search_ends_at_its_stated_size(client):
    assert client.json("new", "--pegs", 4, "-n", 12, "--allow", "cyclic")["proven"]
    assert not client.json("new", "--pegs", 4, "-n", 13, "--allow", "cyclic")["proven"]


@pytest.mark.parametrize("body, most, verdict", [
    ("for i in range({}): open(f'/tmp/{{i}}', 'w').close()\n__import__('time').sleep(0.2)",
     1024, "memory-limit"),
    ("print(' ' * ({} - len('A -> C') - 2))", MIB, "output-limit"),
], ids=["files", "output"])
def test_a_program_is_stopped_just_past_its_limits(client, body, most, verdict):
    options = ["-n", 1, "--output-limit", 1, "--time-limit", 20]
    for amount, expected in (most, "optimal"), (most + 1, verdict):
        program = python_program("solve(n)\n" + body.format(amount))
        assert judge(client, program, *options)["verdict"] == expected


@pytest.mark.parametrize("kib, verdict", [(8000, "optimal"), (8193, "crashed")])
def test_the_stack_is_8_mib(client, kib, verdict):
    program = c_program(f"volatile char big[{kib} << 10]; big[0] = 1; SOLVE(n)")
    assert judge(client, program, "-n", 1)["verdict"] == verdict


@slow
def test_a_replay_ends_at_its_limit_and_a_check_does_not(client, terminal, folder):
    with (folder / "long.txt").open("wb") as text:
        text.writelines([b"A->B B->A " * (MIB // 2)] * 64)  # one line, larger than the cap
        text.flush()
        terminal(client, "replay", "-n", 1, "--paused", "long.txt").shows("paused").quit()
        text.write(b"A->C\n")
    assert "at most 67108864 moves" in terminal(client, "replay", "-n", 1, "long.txt").ends(1)
    assert client.json("check", "-n", 1, "long.txt", exits=10)["moves"] == 2**26 + 1
