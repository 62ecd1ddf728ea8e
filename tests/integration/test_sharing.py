"""One daemon, several real uids."""

import msgpack
import pytest
from harness import SANITIZED, SERVICE, STAFF_GROUP, needs_root, python_solver, wait_until

pytestmark = needs_root

OWNER, PARTNER, WATCHER, STRANGER, TEACHER = range(61001, 61006)
SESSION = f"{OWNER}/game"


@pytest.fixture
def owner(shared):
    client = shared.client(OWNER)
    client("new", "game")
    client("move", "AC")
    client("share", "--play", PARTNER, "--watch", WATCHER)
    return client


def connect(daemon, uid):
    return daemon.rpc(uid, [STAFF_GROUP.gr_gid] if uid == TEACHER else [])


def outcome(rpc, method, params):
    rpc.send(method, params)
    while (reply := rpc.receive())[0] != 1:
        pass
    return reply[2][0] if reply[2] else "ok"


SEE = ["ok", "ok", "ok", "no-such-session", "ok"]
PLAY = ["ok", "ok", "forbidden", "no-such-session", "ok"]
OWN = ["ok", "forbidden", "forbidden", "no-such-session", "ok"]
SESSION_METHODS = {
    "session.status": ({}, SEE),
    "session.history": ({}, SEE),
    "session.watch": ({}, SEE),
    "session.move": ({"moves": "AB"}, PLAY),
    "session.undo": ({}, PLAY),
    "session.reset": ({}, PLAY),
    "session.hint": ({}, PLAY),
    "session.share": ({"user": str(STRANGER), "access": "play"}, OWN),
    "session.remove": ({}, OWN),
}
USERS = [OWNER, PARTNER, WATCHER, STRANGER, TEACHER]


@pytest.mark.parametrize("method", SESSION_METHODS)
def test_each_session_method_as_each_kind_of_user(shared, method):
    params, expected = SESSION_METHODS[method]
    owner = connect(shared, OWNER)
    for user, allowed in zip(USERS, expected):
        name = f"for{user}"
        owner("session.new", name=name)
        owner("session.move", moves="AC")
        owner("session.share", user=str(PARTNER), access="play")
        owner("session.share", user=str(WATCHER), access="watch")
        before = owner("session.status")
        request = {"session": f"{OWNER}/{name}", **params}
        assert outcome(connect(shared, user), method, request) == allowed, user
        assert allowed == "ok" or owner("session.status") == before


def test_no_session_method_is_left_out(shared):
    methods = {name for name in shared.rpc()("hello")["methods"] if name.startswith("session.")}
    assert methods - set(SESSION_METHODS) == {"session.new", "session.list"}


@pytest.mark.parametrize(
    "method, params",
    [("session.list", {"all": True}), ("session.watch", {"all": True}), ("daemon.stop", {})],
)
def test_what_only_staff_may_do(shared, owner, method, params):
    outcomes = [outcome(connect(shared, user), method, params) for user in USERS]
    assert outcomes == ["forbidden"] * 4 + ["ok"]
    if method == "daemon.stop":
        assert shared.process.wait(30) == 0


def test_who_is_staff(shared):
    staff = [connect(shared, uid)("hello")["staff"] for uid in [0, SERVICE, TEACHER, OWNER]]
    assert staff == [True, True, True, False]


def test_a_private_session_looks_like_a_missing_one(shared, owner):
    stranger = shared.client(STRANGER)
    hidden = stranger.error("status", "-s", SESSION)
    owner("rm", "game")
    assert hidden == stranger.error("status", "-s", SESSION)


def test_lists_show_only_what_is_shared(shared, owner):
    shared.client(PARTNER)("new", "game")
    lists = [[s["session"] for s in connect(shared, user)("session.list")["sessions"]]
             for user in USERS]
    assert lists == [["game"], [SESSION, "game"], [SESSION], [], []]
    assert len(shared.client().json("list", "--all")["sessions"]) == 2


def test_jobs_are_private_and_always_sandboxed(shared):
    owner = connect(shared, OWNER)
    upload = owner("upload.add", name="a.py", data=python_solver())["upload"]
    assert owner.refusal("job.submit", upload=upload, settings={"time-limit": "99"}).code == "limit"
    job = owner("job.submit", upload=upload, settings={"disks": "2"})
    assert owner("job.get", wait=True, **job)["verdict"] == "optimal"
    for user in USERS:
        rpc = connect(shared, user)
        assert outcome(rpc, "job.get", job) == ("ok" if user in (OWNER, TEACHER) else "no-such-job")
        assert len(rpc("job.list")["jobs"]) == (user == OWNER)
        assert rpc.refusal("job.doctor", no_sandbox=True).code == "forbidden"


def test_a_watcher_sees_each_change_until_revoked(shared, owner):
    watcher = connect(shared, WATCHER)
    assert watcher("session.watch", session=SESSION)["moves"] == 1
    shared.client(PARTNER)("move", "-s", SESSION, "AB", "AB", exits=12)
    owner("undo")
    assert owner.json("share", "--revoke", WATCHER)["shares"] == [
        {"user": str(PARTNER), "access": "play"}
    ]
    owner("move", "AB")
    assert watcher.refusal("session.status", session=SESSION).code == "no-such-session"
    assert [(event["event"], event["by"], event.get("played")) for event in watcher.events] == [
        ("refused", str(PARTNER), "AB"),
        ("undo", str(OWNER), None),
        ("revoked", str(OWNER), None),
    ]


def test_a_slow_watcher_misses_events_and_is_caught_up(shared, owner):
    watcher, player = connect(shared, WATCHER), connect(shared, OWNER)
    watcher("session.watch", session=SESSION)
    before = shared.resident_kib()
    there_and_back = [msgpack.packb([0, 1, "session.move", [{"moves": m}]]) for m in ("AB", "BA")]
    for _ in range(100):
        player.socket.sendall(b"".join(there_and_back) * 100)
        moves = [player.result()["moves"] for _ in range(200)][-1]
    assert SANITIZED or shared.resident_kib() - before < 8 << 10
    events = []
    while not events or events[-1]["moves"] < moves:
        events.append(watcher.receive()[2][0])
    assert events[-1]["event"] == "status" and len(events) < moves / 2


def test_each_quota_holds_at_its_limit_and_spares_staff(start_daemon, folder):
    config = folder / "hanoid.conf"
    config.write_bytes(b"\xef\xbb\xbf[Limits]\r\nConnections = 2\r\nsessions=2\r\n"
                       b"stored-mib = 1\r\nqueued-jobs = 2\r\n")
    daemon = start_daemon("--shared", "--config", config)
    for user, limited in [(OWNER, True), (0, False)]:
        def past(code):
            return code if limited else "ok"

        first, second = daemon.rpc(user), daemon.rpc(user)
        second("hello")
        assert (daemon.client(user)("list", exits=None).returncode == 1) == limited
        assert [outcome(first, "session.new", {}) for _ in range(3)] == ["ok", "ok", past("limit")]
        first("session.move", packed=b"\x01\x10" * (1 << 19))
        assert outcome(first, "session.move", {"moves": "AB"}) == past("limit")
        first("session.undo")
        first("session.move", moves="BA")
        spin = {"upload": first("upload.add", name="a.py", data="while True: pass")["upload"]}
        jobs = [outcome(first, "job.submit", spin) for _ in range(3)]
        assert jobs == ["ok", "ok", past("queue-full")]
        first.close()
        wait_until(lambda: daemon.client(user)("list", exits=None).returncode == 0)


def test_a_batch_is_paced_to_fit_the_queue(start_daemon, folder):
    daemon = start_daemon("--shared", "--queued-jobs", "1")
    (folder / "a.py").write_text(python_solver())
    assert len(daemon.client(OWNER).json_lines("judge", "-n", "1", *["a.py"] * 4)) == 4
