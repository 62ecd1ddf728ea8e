import os
import re
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from harness import BUILD, TOP, Client, needs_root, wait_until
from optional import require


@contextmanager
def activated(programs, folder, path, *arguments):
    """A socket that is bound as systemd binds it, over whatever was there."""
    require("systemd-socket-activate")
    command = ["systemd-socket-activate", "-l", path, "-E", f"HOME={folder}",
               "-E", f"NOTIFY_SOCKET={folder}/notify", programs / "hanoid", *arguments]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as service:
        try:
            assert service.stderr.readline().startswith(b"Listening")
            yield service
        finally:
            service.kill()


def with_own_mounts(programs, folder, script):
    """Runs a script whose mounts nobody else sees. Returns all that it printed."""
    if subprocess.run(["unshare", "--mount", "true"]).returncode:
        pytest.skip("there are no mount namespaces here")
    done = subprocess.run(
        ["unshare", "--mount", "--propagation", "private", "sh", "-ec", script], cwd=folder,
        env={"PATH": f"{programs}:/usr/sbin:/usr/bin:/sbin:/bin", "HOME": str(folder)},
        stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=120)
    assert done.returncode == 0, done.stdout
    return done.stdout


def test_a_connection_starts_the_daemon_which_says_it_is_ready(programs, folder):
    require("systemd-socket-activate")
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
    require("systemd-analyze")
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
    require("systemd-sysusers")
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


@pytest.mark.parametrize("line", ["sessions = 5 # few", "sessions = 5\t; few", "sessions=5"])
def test_a_setting_may_have_a_comment(start_daemon, folder, write, line):
    configured = start_daemon("--config", folder / write("conf", f"[limits] # each\n{line}\n"))
    limits = start_daemon("--sessions", 5).rpc()("hello")["limits"]
    assert configured.rpc()("hello")["limits"] == limits and 5 in limits.values()


def test_a_mistake_reaches_systemd_and_the_client_and_causes_no_restart(programs, folder, write):
    path, conf = folder / "sock", folder / write("conf", "[daemon]\nworkerz = 2\n")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind(str(folder / "notify"))
        manager.settimeout(30)
        with activated(programs, folder, path, "--config", conf) as service:
            error = Client(programs, folder, HANOI_SOCKET=path).error("list")
            code = service.wait(30)
        assert error["code"] == "no-daemon" and "conf:2: " in error["message"]
        assert re.match(b"STATUS=.*conf:2: ", manager.recv(2000))
    unit = (TOP / "systemd/system/hanoid.service.in").read_text()
    assert f"\nRestartPreventExitStatus={code}\n" in unit


@needs_root
def test_an_unreadable_configuration_is_not_taken_for_none(programs, folder):
    usage = subprocess.check_output([programs / "hanoid", "--help"], text=True)
    conf = Path(re.search(r"with\s+--shared:\s+(.*)\)", usage)[1])
    covered = next(each for each in conf.parents[1:] if each.exists())
    if any(path.is_relative_to(covered) for path in (programs, Path("/usr/bin"))):
        pytest.skip(f"{covered} cannot be covered")
    said = with_own_mounts(programs, folder, f"""
        mount -t tmpfs none {covered}
        mkdir -p {conf.parent} && touch {conf} && chmod 700 {conf.parent} && mkdir -m 777 open
        setpriv --reuid 65534 hanoid --shared --socket open/sock --state-dir open/state \\
            --idle-exit 1 || echo exit $?""")
    assert f"cannot read {conf}: Permission denied\nexit 2" in said


@needs_root
def test_without_systemd_no_work_goes_to_a_private_daemon(programs, folder, write):
    write("hw.ini", "[assignment]\nname = hw\n[test a]\npoints = 1\n")
    said = with_own_mounts(programs, folder, """
        mount -t tmpfs none /run
        serve='hanoid --shared --socket /run/hanoi/hanoi.sock --idle-exit 30'
        for round in first second; do
            { $serve --state-dir state --log log 2>&1 >/dev/null & } | cat
            setpriv --reuid 65534 hanoi list
            hanoi stop
            $serve --state-dir hw.ini/state || echo cannot start
            hanoi assign hw.ini || echo refused
        done""")
    assert said.count("ask your administrator") == said.count("\nrefused\n") == 2
    assert not (folder / ".local").exists()


@pytest.mark.parametrize("same_socket", [True, False], ids=["login", "cron"])
def test_the_user_socket_may_start_while_a_private_daemon_runs(programs, folder, same_socket):
    if Path("/run/hanoi/hanoi.sock").exists():
        pytest.skip("a system service would be used instead of a private daemon")
    require("systemd-socket-activate")
    login, path = Client(programs, folder, XDG_RUNTIME_DIR=folder), folder / "hanoi/hanoi.sock"
    path.parent.mkdir(0o700)
    (login if same_socket else Client(programs, folder))("new", "kept")
    with activated(programs, folder, path):
        assert login.json("status", exits=11)["session"] == "kept"
        assert login.json("stop") == {"stopped": True}
        assert path.is_socket(), "the socket is systemd's, and must stay"


@needs_root
def test_in_a_chroot_the_sandbox_says_so(programs, folder):
    said = with_own_mounts(programs, folder, f"""
        mkdir -p root/tmp root{programs}
        mount --bind {programs} root{programs}
        for path in /usr /bin /lib /lib64 /etc /proc /dev; do
            if [ -d $path ]; then mkdir root$path && mount --rbind $path root$path; fi
        done
        chroot root hanoi --temp doctor || echo exit $?""")
    assert "no sandbox in a chroot" in said and "--no-sandbox\n" in said and "exit 1" in said
