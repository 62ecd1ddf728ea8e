"""Too few descriptors, and clients that stall or vanish. test_protocol.py has their bad bytes."""

import os
import resource
import time
from contextlib import closing, suppress

import msgpack
import pytest
from faults import (ENDLESS, ONE_DISK, QUICK, SOAK, connect_until_refused, descriptors, hand_in,
                    history, practise, upload)
from harness import wait_until

pytestmark = pytest.mark.soak

NOFILE = resource.RLIMIT_NOFILE


def is_served(daemon):
    with suppress(ConnectionError), closing(daemon.rpc()) as rpc:
        return rpc("hello")


@pytest.mark.parametrize("workers", [1, 12])
def test_a_crowd_is_told_so_and_leaves_room_for_every_worker(start_daemon, workers):
    daemon = start_daemon("--workers", workers,
                          preexec_fn=lambda: resource.setrlimit(NOFILE, (128, 128)))
    (first, *others), code = connect_until_refused(daemon)
    assert code == "busy"
    assert len(others) > 40
    for _ in range(workers - 1):
        practise(first, ENDLESS)
    wait_until(lambda: len(daemon.runners()) == workers - 1)
    assert first("job.get", id=practise(first), wait=True)["verdict"] == "optimal"
    assert "could not start" not in daemon.log.read_text()
    others.pop().close()
    wait_until(lambda: is_served(daemon))


def settled_descriptors(daemon, rpc):
    """The connection that saw the daemon start may take another turn or two to be closed."""
    for _ in range(3):
        rpc("hello")
    return descriptors(daemon)


def leave_descriptors(daemon, count):
    """Lowers the limit under the daemon, as when the whole machine runs short."""
    used, (_, hard) = descriptors(daemon), resource.prlimit(daemon.process.pid, NOFILE)
    free = [fd for fd in range(len(used) + count + 1) if fd not in used]
    before = resource.prlimit(daemon.process.pid, NOFILE, (free[count], hard))
    return lambda: resource.prlimit(daemon.process.pid, NOFILE, before)


@pytest.mark.parametrize("left", range(6) if SOAK else [0, 4])
def test_a_job_waits_for_descriptors(daemon, left):
    rpc = daemon.rpc()
    rpc("assignment.post", text=ONE_DISK)
    before = settled_descriptors(daemon, rpc)
    relieve = leave_descriptors(daemon, left)
    id = hand_in(rpc)
    wait_until(lambda: "could not start" in daemon.log.read_text())
    time.sleep(3 if SOAK else 1.2)
    assert rpc("job.get", id=id)["state"] == "queued"
    relieve()
    assert [each["score"] for each in rpc("job.get", id=id, wait=True)["history"]] == [10]
    assert descriptors(daemon) == before


@pytest.mark.parametrize("left", [0, 1, 2])
def test_a_shortage_turns_newcomers_away_and_never_mistakes_them(daemon, left):
    rpc = daemon.rpc()
    user = rpc("hello")["user"]
    rpc("session.new")
    relieve = leave_descriptors(daemon, left)
    for _ in range(20):
        hello = is_served(daemon)
        assert not hello or hello["user"] == user
        rpc("session.move", moves="AB BA")
    relieve()
    wait_until(lambda: is_served(daemon))
    assert rpc("session.status")["moves"] == 40


def test_only_those_who_stall_are_hung_up_on(start_daemon):
    daemon = start_daemon("--stall-seconds", 1)
    idle, waiting, silent, deaf = (daemon.rpc() for _ in range(4))
    idle("session.new")
    job = practise(idle, ENDLESS)
    waiting.send("job.get", {"id": job, "wait": True})
    silent.socket.sendall(msgpack.packb([0, 1, "session.move", [{"moves": "AC"}]])[:-1])
    with pytest.raises(ConnectionError):
        while True:
            deaf.socket.sendall(msgpack.packb([0, 1, "hello", [{}]]) * 1000)
    assert silent.receive()[2][0]["code"] == "stalled" and silent.receive() is None
    assert idle("session.status")["moves"] == 0
    idle.close()
    assert waiting.receive()[2][0] == "no-such-job"


def test_a_stream_cut_at_any_byte_counts_up_to_its_last_whole_request(daemon):
    keeper = daemon.rpc()
    keeper("session.new")
    before = settled_descriptors(daemon, keeper)
    request = msgpack.packb([0, 1, "session.move", [{"packed": b"\x01\x10"}]])
    for cut in range(2 * len(request) + 1):
        with closing(daemon.rpc()) as rpc:
            rpc("hello")
            rpc.socket.sendall((request * 2)[:cut])
        wait_until(lambda: descriptors(daemon) == before)
        assert history(keeper, None) == b"\x01\x10" * (cut // len(request))
        keeper("session.reset")


def test_requests_that_take_several_turns_count_after_their_sender_has_gone(daemon):
    keeper = daemon.rpc()
    keeper("session.new")
    before = settled_descriptors(daemon, keeper)
    request = msgpack.packb([0, 1, "session.move", [{"packed": b"\x01\x10"}]])
    with closing(daemon.rpc()) as rpc:
        rpc("hello")
        rpc.socket.sendall(request * 2000)
    wait_until(lambda: descriptors(daemon) == before)
    assert history(keeper, None) == b"\x01\x10" * 2000


def test_a_client_that_vanishes_as_it_waits_leaves_only_its_submission(start_daemon):
    daemon = start_daemon("--workers", 3)
    keeper = daemon.rpc()
    keeper("assignment.post", text=ONE_DISK)
    before = settled_descriptors(daemon, keeper)
    submitter, rejudger, backer, searcher = leavers = [daemon.rpc() for _ in range(4)]
    slow = hand_in(keeper, ENDLESS, user="student1")
    rejudger("rejudge.add", assignment="hw1", user="student1")
    rejudger.send("rejudge.apply")
    backer("daemon.backup")
    searcher.send("session.new", {"pegs": 4, "disks": 9})
    submitter.send("submission.add", {"assignment": "hw1", "upload": upload(submitter, QUICK)})
    for rpc in leavers:
        rpc.close()
    wait_until(lambda: len(keeper("submission.list", assignment="hw1")["submissions"]) == 2)
    [grade] = keeper("grade.list", assignment="hw1", user=keeper("hello")["user"],
                     wait=True)["grades"]
    assert grade["score"] == 10 and len(keeper("job.get", id=slow)["history"]) == 1
    wait_until(lambda: len(descriptors(daemon) - before) == 2)  # the slow one's runner
    assert len(daemon.runners()) == 1 and "snapshot.db" not in os.listdir(daemon.state)
