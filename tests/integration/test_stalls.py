"""Nobody stalls anyone. These order events and count work; tests/bench has the times."""

import resource
import shutil
import signal
import time

import msgpack
import pytest
from faults import (ENDLESS, ONE_DISK, QUICK, connect_until_refused, hand_in, history, pages,
                    practise, query, sabotaged, upload)
from harness import SERVICE, STAFF_GROUP, Daemon, needs_root, wait_until

ONE, TWO, TEACHER = 61001, 61002, 61003
SHARED = ("--shared", "--staff-group", STAFF_GROUP.gr_name)


def requests(*calls):
    return b"".join(msgpack.packb([0, 1, method, [params]]) for method, params in calls)


def test_a_request_is_dated_when_it_arrives(start_daemon, folder):
    held = folder / "held"
    rpc = start_daemon(env=sabotaged(hold=held, wait="getpwnam")).rpc()
    rpc("assignment.post", text=ONE_DISK)
    work = {"assignment": "hw1", "upload": upload(rpc, QUICK)}
    held.touch()
    slow = ("session.status", {"session": "root/a"})
    rpc.socket.sendall(requests(slow, ("submission.add", work)))
    wait_until(lambda: "getpwnam" in held.read_text())
    arrived = int(time.time())
    wait_until(lambda: time.time() > arrived + 1.1)
    held.unlink()
    assert rpc.receive()[2][0] == "no-such-session"
    assert rpc.result()["received"] <= arrived


@needs_root
def test_a_slow_directory_of_users_holds_up_only_those_who_need_it(start_daemon, folder):
    held = folder / "held"
    daemon = start_daemon(*SHARED, env=sabotaged(hold=held, wait="getgrnam"))
    known = daemon.rpc(ONE)
    known("session.new")
    held.touch()
    newcomer = daemon.rpc(TEACHER, [STAFF_GROUP.gr_gid])
    newcomer.send("hello")
    wait_until(lambda: "getgrnam" in held.read_text())
    assert known("session.move", moves="AC")["applied"] == 1
    assert "loop" not in held.read_text()
    held.unlink()
    assert newcomer.result()["staff"]


def test_the_loop_neither_syncs_nor_looks_up_a_user(start_daemon, folder):
    held = folder / "held"
    daemon = start_daemon(env=sabotaged(hold=held))
    rpc = daemon.rpc()
    rpc("assignment.post", text=ONE_DISK)
    held.touch()
    rpc("session.new", disks=20)
    rpc("session.share", user="daemon", access="play")
    rpc("assignment.extend", assignment="hw1", user="daemon")
    for _ in range(30):
        rpc("session.move", packed=b"\x01\x12\x20" * 500_000)
    hand_in(rpc)
    assert (daemon.state / "hanoi.db").stat().st_size > 16 << 20  # so there was a checkpoint
    assert {line.split()[1] for line in held.read_text().splitlines()} == {"thread"}


@needs_root
def test_students_leave_descriptors_for_each_other_and_for_staff(start_daemon):
    daemon = start_daemon(*SHARED, "--workers", 1, uid=SERVICE,
                          preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64)))
    crowds = [connect_until_refused(daemon, uid) for uid in (ONE, TWO, TWO + 10)]
    assert [(len(admitted), code) for admitted, code in crowds] == [
        (12, "limit"), (11, "busy"), (0, "busy")]
    assert daemon.rpc(TEACHER, [STAFF_GROUP.gr_gid])("hello")["staff"]


def spin(rpc, source=ENDLESS):
    settings = {"disks": "1-9", "wall-limit": "32"}
    return rpc("job.submit", upload=upload(rpc, source), settings=settings)["id"]


def states(staff):
    return [job["state"] for job in staff.json("jobs")["jobs"]]


@needs_root
def test_one_student_cannot_hold_every_worker_while_another_waits(start_daemon):
    daemon = start_daemon(*SHARED, "--workers", 2, uid=SERVICE)
    staff, one, two = daemon.client(), daemon.rpc(ONE), daemon.rpc(TWO)
    daemon.rpc()("assignment.post", text=ONE_DISK)
    first, second, _ = (spin(one) for _ in range(3))
    wait_until(lambda: states(staff) == ["running", "running", "waiting"])
    assert two("job.get", id=hand_in(two), wait=True)["score"] == 10
    wait_until(lambda: states(staff) == ["running", "running", "waiting"])
    assert f"job {second} makes way" in daemon.log.read_text()
    assert one("job.get", id=first)["state"] == one("job.get", id=second)["state"] == "queued"


@needs_root
def test_staff_cancel_jobs_and_a_submission_costs_no_attempt(start_daemon):
    daemon = start_daemon(*SHARED, "--workers", 1, uid=SERVICE)
    staff, student = daemon.client(), daemon.rpc(ONE)
    daemon.rpc()("assignment.post", text=ONE_DISK.replace("hw1\n", "hw1\nattempts = 1\n"))
    practice = [spin(student) for _ in range(2)]
    submission = hand_in(student, ENDLESS)
    assert "submission  hw1 of 61001" in staff("jobs").stdout
    for command in (["jobs"], ["cancel", submission]):
        assert daemon.client(ONE).error(*command)["code"] == "forbidden"

    assert [job["id"] for job in staff.json("cancel", "--user", ONE)["cancelled"]] == practice[::-1]
    assert "root (staff) cancelled" in student("job.get", id=practice[0])["message"]
    wait_until(lambda: states(staff) == ["running"])
    assert "hanoi rejudge hw1" in staff("cancel", submission).stdout
    wait_until(lambda: not daemon.runners())
    result = student("job.get", id=submission)
    assert (result["verdict"], result["score"]) == ("judge-error", None)
    assert "costs no attempt" in result["message"]
    [grade] = staff.json("grades", "hw1", exits=None)["grades"]
    assert (grade["score"], grade["attempts"], grade["unjudged"]) == (None, 0, 1)
    assert staff.error("cancel", submission)["code"] == "no-such-job"
    assert student("job.get", id=hand_in(student), wait=True)["score"] == 10


@pytest.mark.parametrize("spoil", [lambda path: path.unlink(), lambda path: path.chmod(0)])
def test_jobs_wait_for_a_runner_that_is_missing(programs, folder, spoil):
    own = shutil.copytree(programs, folder / "programs")
    daemon = Daemon(own, folder / "daemon").start()
    try:
        rpc = daemon.rpc()
        spoil(own / "hanoi-runner")
        jobs = [practise(rpc) for _ in range(5)]
        wait_until(lambda: daemon.log.read_text().count("job ") >= 2)
        shutil.copy(programs / "hanoi-runner", folder)
        (folder / "hanoi-runner").replace(own / "hanoi-runner")
        assert {rpc("job.get", id=id, wait=True)["verdict"] for id in jobs} == {"optimal"}
    finally:
        daemon.stop()


def test_a_long_undo_takes_turns_with_others_and_leaves_nothing(daemon):
    slow, laps = daemon.rpc(), b"\x01\x12\x20" * 500_000
    slow("session.new", name="long", disks=20)
    for _ in range(8):
        slow("session.move", packed=laps)
    other = daemon.rpc()
    other("hello")
    daemon.process.send_signal(signal.SIGSTOP)  # so that the two arrive together
    slow.send("session.undo", {"count": 8 * len(laps) - 1})
    other.socket.sendall(requests(*[("session.status", {"session": "long"})] * 200))
    daemon.process.send_signal(signal.SIGCONT)
    assert {other.result()["moves"] for _ in range(200)} == {8 * len(laps)}
    assert slow.result()["moves"] == 1
    slow("session.move", packed=laps[1:])
    assert history(slow, "long") == laps
    slow("session.remove")
    for _ in range(100):  # a turn each, and a turn deletes a slice
        slow("hello")
    daemon.stop()
    assert query(daemon.state / "hanoi.db", "SELECT count(*) FROM moves") == [(0,)]


def test_files_come_back_in_few_pieces_however_they_were_sent(daemon):
    rpc, data = daemon.rpc(), bytes(range(256)) * 20
    rpc("assignment.post", text=ONE_DISK)
    files = upload(rpc, QUICK)
    for start in range(0, len(data), 5):
        rpc("upload.add", upload=files, name="data", data=data[start:start + 5])
    id = rpc("submission.add", assignment="hw1", upload=files)["id"]
    pieces = sum(pages(rpc, "submission.files", "pieces", id=id), [])
    assert [piece["data"] for piece in pieces] == [QUICK.encode(), data]


def test_what_users_store_is_counted_as_it_comes_and_goes(daemon):
    rpc = daemon.rpc()
    rpc("assignment.post", text=ONE_DISK)
    for job in (hand_in(rpc), practise(rpc)):
        rpc("job.get", id=job, wait=True)
    rpc("rejudge.add", assignment="hw1", user=rpc("hello")["user"])
    rpc("rejudge.apply")
    upload(rpc, "left over")
    daemon.stop()
    database = daemon.state / "hanoi.db"
    assert query(database, "SELECT kind, bytes FROM usage ORDER BY 1") == query(
        database, "SELECT iif(holder, 'held', 'kept'), sum(charge) FROM uploads GROUP BY 1"
                  " UNION SELECT 'practice', sum(bytes) FROM jobs WHERE holder > 0")


def test_a_long_typed_batch_is_still_read_whole_before_any_is_played(daemon):
    rpc, laps = daemon.rpc(), "AB BC CA " * 100_000
    rpc("session.new")
    assert rpc.refusal("session.move", moves=laps + "?").code == "usage"
    assert rpc("session.move", moves=laps + "BC")["applied"] == 300_000
    assert history(rpc, None) == b"\x01\x12\x20" * 100_000
