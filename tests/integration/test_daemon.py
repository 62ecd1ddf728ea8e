"""Starting, finding and stopping the daemon."""

import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from harness import Client, Daemon, Rpc, credentials, needs_root

NOBODY = 65534


def refusal(programs, socket, state, **options):
    command = [programs / "hanoid", "--socket", socket, "--state-dir", state]
    done = subprocess.run(command, capture_output=True, text=True, timeout=30, **options)
    assert done.returncode == 1
    return done.stderr


@pytest.fixture
def private(programs, folder):
    if Path("/run/hanoi/hanoi.sock").exists():
        pytest.skip("a system service would be used instead of a private daemon")
    client = Client(programs, folder)
    yield client
    client("stop", exits=None)


def test_twenty_clients_start_one_daemon(private, folder):
    clients = [private.spawn("new") for _ in range(20)]
    names = {client.communicate()[0] for client in clients}
    assert [client.returncode for client in clients] == [0] * 20 and len(names) == 20
    state = folder / ".local/state/hanoi"
    assert (state / "hanoid.log").read_text().count("listening") == 1
    assert state.stat().st_mode & 0o777 == 0o700


def test_sessions_outlast_a_stop(private):
    private("new", "kept")
    for _ in range(5):
        assert private.json("stop") == {"stopped": True}
        assert private.json("status", exits=11)["session"] == "kept"
    private("stop")
    assert private.json("stop") == {"stopped": False}


def test_one_state_has_one_daemon_whatever_the_runtime_directory(private, programs, folder):
    Client(programs, folder, XDG_RUNTIME_DIR=folder)("new", "login")
    assert (folder / "hanoi" / "hanoi.sock").is_socket()
    assert private.json("status", exits=11)["session"] == "login"


def test_a_daemon_whose_socket_is_removed_makes_way(private, folder):
    private("new", "kept")
    socket = folder / ".local/state/hanoi/run/hanoi.sock"
    with closing(Rpc(socket)) as busy:
        busy("hello")
        shutil.rmtree(socket.parent)
        assert "its socket is gone" in private.error("stop")["message"]
    assert private.json("status", exits=11)["session"] == "kept"


def test_an_open_socket_directory_is_refused(private, folder):
    (folder / "hanoi").mkdir()
    (folder / "hanoi").chmod(0o777)
    private.env["XDG_RUNTIME_DIR"] = str(folder)
    assert private.error("list")["code"] == "unsafe-directory"


def test_the_client_says_why_its_daemon_did_not_start(private, folder):
    state = folder / ".local/state/hanoi"
    state.mkdir(parents=True)
    (state / "hanoi.db").write_text("not a database, " * 100)
    assert "damaged" in private.error("list")["message"]


def test_a_throwaway_daemon_leaves_nothing(hanoi, folder):
    assert hanoi.json("--temp", "new", "-n", "4")["optimum"] == "15"
    assert hanoi.json("list", "--temp") == {"sessions": []}
    assert list(folder.iterdir()) == []


def test_a_named_socket_that_is_silent_is_an_error(hanoi):
    assert hanoi.error("list")["code"] == "no-daemon"
    assert "too long" in hanoi.error("list", "--socket", "/tmp/" + "x" * 120)["message"]


def test_an_idle_daemon_leaves(start_daemon):
    daemon = start_daemon("--idle-exit", "1")
    assert daemon.process.wait(30) == 0 and not daemon.socket.exists()


def test_a_second_daemon_is_refused(daemon, programs, folder):
    assert "already using the socket" in refusal(programs, daemon.socket, folder / "other")
    assert "already using the state" in refusal(programs, folder / "other.sock", daemon.state)
    assert daemon.rpc()("hello")["staff"]


def test_a_bad_socket_path_is_refused_and_nothing_is_lost(programs, folder):
    assert "too long" in refusal(programs, folder / ("x" * 120), folder / "state")
    (folder / "notes").write_text("precious")
    assert "not a socket" in refusal(programs, folder / "notes", folder / "state")
    assert (folder / "notes").read_text() == "precious" and not (folder / "state").exists()


@needs_root
def test_an_unwritable_state_directory_is_named(programs, folder):
    (folder / "open").mkdir()
    (folder / "open").chmod(0o777)
    said = refusal(programs, folder / "open/sock", folder / "state", **credentials(NOBODY))
    assert f"{folder}/state: Permission denied" in said


@pytest.mark.parametrize(
    "change, cause",
    [("PRAGMA user_version = 999", "newer release"), ("PRAGMA application_id = 1", "not a hanoi")],
)
def test_a_database_that_is_not_for_us_is_left_untouched(programs, folder, change, cause):
    daemon = Daemon(programs, folder / "daemon").start()
    daemon.stop()
    database = daemon.state / "hanoi.db"
    with closing(sqlite3.connect(database)) as connection:
        connection.execute(change)
    before = database.read_bytes()
    assert cause in refusal(programs, daemon.socket, daemon.state)
    assert database.read_bytes() == before


@needs_root
def test_a_private_daemon_serves_only_its_owner(daemon):
    assert daemon.socket.stat().st_mode & 0o777 == 0o600
    daemon.socket.chmod(0o666)
    assert daemon.client(NOBODY).error("list")["code"] == "forbidden"


@pytest.mark.parametrize("arguments, cause", [
    ("--wokers 2", "did you mean '--workers'"),
    ("-xy", "unknown option '-x'"),
    ("--shared=yes", "--shared takes no value"),
    ("--workers", "--workers needs a value"),
    ("--config hanoid.conf", "hanoid.conf:1: socket cannot be set in this file"),
])
def test_the_daemon_names_a_mistake_in_its_options(programs, folder, write, arguments, cause):
    write("hanoid.conf", "socket = other")
    command = [programs / "hanoid", "--socket", "sock", "--state-dir", "state", *arguments.split()]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=30)
    assert done.returncode == 2 and cause in done.stderr
