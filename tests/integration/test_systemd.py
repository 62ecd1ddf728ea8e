import os
import socket
import subprocess

import pytest
from harness import BUILD, TOP, Client, wait_until


def test_a_connection_starts_the_daemon_which_says_it_is_ready(programs, folder):
    path = folder / "activated.sock"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind(str(folder / "notify"))
        manager.settimeout(30)
        service = subprocess.Popen(
            ["systemd-socket-activate", "-l", path, "-E", f"NOTIFY_SOCKET={folder}/notify",
             programs / "hanoid", "--shared", "--state-dir", folder / "state"]
        )
        try:
            client = Client(programs, folder, HANOI_SOCKET=path)
            wait_until(lambda: client("new", exits=None).returncode == 0)
            assert manager.recv(100) == b"READY=1"
            client("stop")
            assert manager.recv(100) == b"STOPPING=1" and service.wait(30) == 0
        finally:
            service.kill()
    assert path.is_socket(), "the socket is systemd's, and must stay"


@pytest.mark.parametrize("kind", ["system", "user"])
def test_systemd_accepts_the_units(folder, kind):
    source = TOP / "systemd" / kind
    service = (source / "hanoid.service.in").read_text().replace("@bindir@", str(BUILD))
    (folder / "hanoid.service").write_text(service)
    (folder / "hanoid.socket").write_text((source / "hanoid.socket").read_text())
    done = subprocess.run(
        ["systemd-analyze", f"--{kind}", "--man=no", "verify", *folder.glob("hanoid.*")],
        env={**os.environ, "XDG_RUNTIME_DIR": str(folder)}, capture_output=True, text=True,
    )
    assert done.returncode == 0 and "hanoid" not in done.stderr, done.stderr


def test_sysusers_makes_the_user_and_the_staff_group(folder):
    (folder / "etc").mkdir()
    done = subprocess.run(
        ["systemd-sysusers", "--dry-run", "--root", folder, TOP / "systemd/sysusers.conf"],
        capture_output=True, text=True, check=True,
    )
    assert "user 'hanoi'" in done.stderr and "group 'hanoi-staff'" in done.stderr


def test_the_sample_configuration_shows_the_defaults(start_daemon, folder):
    sample = (TOP / "systemd/hanoid.conf").read_text().partition("[limits]")[2]
    (folder / "conf").write_text("\n".join(line.lstrip("#") for line in sample.splitlines()
                                           if "=" in line))
    configured, plain = start_daemon("--config", folder / "conf"), start_daemon()
    assert configured.rpc()("hello")["limits"] == plain.rpc()("hello")["limits"]


@pytest.mark.parametrize(
    "line, cause",
    [
        ("workers = many", "not 'many'"),
        ("sesions = 5", "did you mean 'sessions'"),
        ("staff-group = nonesuch", "no group 'nonesuch'"),
        ("[limit]", "not [limit]"),
        ("just words", ""),
    ],
)
def test_a_mistake_in_the_configuration_has_its_line(programs, folder, line, cause):
    (folder / "conf").write_text(f"# a comment\n[daemon]\n{line}\n")
    command = [programs / "hanoid", "--config", "conf", "--socket", "sock", "--state-dir", "state"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=30)
    assert done.returncode == 2 and "conf:3: " in done.stderr and cause in done.stderr
