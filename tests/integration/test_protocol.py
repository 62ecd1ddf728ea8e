import socket

import msgpack
import pytest
from harness import SANITIZED, TOP, wait_until

MESSAGE_BYTES = 2 << 20


@pytest.fixture
def rpc(daemon):
    return daemon.rpc()


def test_a_stock_library_plays_a_game(rpc):
    assert rpc("hello")["protocol"] == 1
    name = rpc("session.new", disks=2)["session"]
    assert rpc("session.move", session=name, moves="AB AB AC") == {
        "applied": 1,
        "moves": 1,
        "revision": 1,
        "verdict": "unfinished",
        "illegal": {
            "reason": "larger-on-smaller",
            "rule": 3,
            "message": "That move puts disk 2 on disk 1, which is smaller.",
        },
    }
    assert rpc("session.move", session=name, packed=b"\x02\x12")["verdict"] == "optimal"
    assert rpc("session.history", session=name)["packed"] == b"\x01\x02\x12"


def test_the_wire_and_json_give_one_report(rpc, client):
    rpc("session.new", name="same", **{"from": "CCA", "to": "AAC"})
    assert rpc("session.status", session="same") == client.json("status", exits=11)


def test_every_method_is_documented(rpc):
    manual = (TOP / "docs" / "protocol.md").read_text()
    assert [name for name in rpc("hello")["methods"] if f"`{name}`" not in manual] == []


def test_expect_makes_a_retry_safe(rpc):
    rpc("session.new")
    rpc("session.move", moves="AC", expect=0)
    assert rpc.refusal("session.move", moves="AC", expect=0).code == "conflict"
    assert rpc("session.status")["rejected"] == 0


@pytest.mark.parametrize(
    "method, params, code, cause",
    [
        ("nonesuch", {}, "no-such-method", "nonesuch"),
        ("session.new", {"disks": "3"}, "usage", "'disks' must be"),
        ("session.new", {"disks": -1}, "usage", "'disks' must be"),
        ("session.new", {"disks": 2**32 + 3}, "usage", "from 1 to 64"),
        ("session.new", {"disk": 3}, "usage", "no parameter 'disk'"),
        ("session.new", {"name": "a\0b"}, "usage", "UTF-8"),
        ("session.new", {"name": b"\xff"}, "usage", "UTF-8"),
        ("session.move", {}, "usage", "either"),
        ("session.move", {"moves": "AC", "packed": b"\x02"}, "usage", "either"),
        ("session.status", {"session": "nonesuch"}, "no-such-session", "nonesuch"),
    ],
)
def test_a_bad_request_is_refused_and_changes_nothing(rpc, method, params, code, cause):
    before = rpc("session.new")
    refusal = rpc.refusal(method, **params)
    assert refusal.code == code and cause in refusal.message
    assert rpc("session.list")["sessions"] == [before]


def test_the_habits_of_stock_clients_are_accepted(rpc):
    rpc.socket.sendall(msgpack.packb([2, "set_client_info", [1, 2]]))
    for request_id in [0, 2**32 - 1, -5, "text"]:
        rpc.socket.sendall(msgpack.packb([0, request_id, b"hello", []]))
        assert rpc.receive()[:3] == [1, request_id, None]


def test_pipelined_requests_take_effect_in_order_after_a_half_close(rpc):
    rpc("session.new")
    moves = [msgpack.packb([0, i, "session.move", [{"moves": ["AB", "BA"][i % 2]}]])
             for i in range(1000)]
    rpc.socket.sendall(b"".join(moves))
    rpc.socket.shutdown(socket.SHUT_WR)
    assert [rpc.result()["moves"] for _ in moves] == list(range(1, 1001))
    assert rpc.receive() is None


def test_a_message_may_come_a_byte_at_a_time(daemon, rpc):
    other = daemon.rpc()
    for byte in msgpack.packb([0, 1, "session.new", [{"disks": 5}]]):
        rpc.socket.sendall(bytes([byte]))
        other("hello")
    assert rpc.result()["disks"] == 5


def nested(depth):
    return [nested(depth - 1)] if depth else 0


@pytest.mark.parametrize(
    "data, code",
    [
        (b"\xdd\xff\xff\xff\xff", "too-large"),
        (b"\x94\x00\x01\xdb\x00\x20\x00\x00", "too-large"),
        (msgpack.packb([0, 1, "hello", nested(8)]), "too-deep"),
        (b"GET / HTTP/1.1\r\n\r\n", "malformed"),
        (b"\xc1", "malformed"),
        (msgpack.packb([0, 1, "session.new", [{}]])[:-1], "malformed"),
    ],
)
def test_a_broken_stream_gets_a_notification_and_is_closed(daemon, rpc, data, code):
    rpc.socket.sendall(data)
    if code == "malformed":
        rpc.socket.shutdown(socket.SHUT_WR)
    kind, method, [error] = rpc.receive()
    assert (kind, method, error["code"]) == (2, "error", code)
    assert rpc.receive() is None
    assert daemon.rpc()("session.list")["sessions"] == []


def test_a_message_may_be_just_at_its_limits(rpc):
    rpc("session.new")
    overhead = len(msgpack.packb([0, 1, "session.move", [{"moves": " " * 70000}]])) - 70000
    assert rpc("session.move", moves="AC".ljust(MESSAGE_BYTES - overhead))["applied"] == 1
    rpc.socket.sendall(msgpack.packb([0, 1, "hello", nested(7)]))
    assert rpc.receive()[2][0] == "usage"


def test_a_client_that_never_reads_holds_up_only_itself(daemon, rpc):
    before = daemon.resident_kib()
    requests = msgpack.packb([0, 1, "hello", [{}]]) * 10000
    rpc.socket.settimeout(1)
    with pytest.raises(TimeoutError):
        for _ in range(1000):
            rpc.socket.sendall(requests)
    assert daemon.rpc()("session.new")["moves"] == 0
    assert SANITIZED or daemon.resident_kib() - before < 8 << 10


def test_a_vanished_client_is_let_go(daemon, folder):
    descriptors = folder / f"/proc/{daemon.process.pid}/fd"
    keeper = daemon.rpc()
    keeper("hello")
    before = len(list(descriptors.iterdir()))
    for _ in range(50):
        rpc = daemon.rpc()
        rpc.socket.sendall(msgpack.packb([0, 1, "hello", [{}]]) * 2000 + b"\x94")
        rpc.close()
    keeper("hello")
    wait_until(lambda: len(list(descriptors.iterdir())) <= before)
