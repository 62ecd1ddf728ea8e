"""Follows docs/ssh.md against an sshd of our own, on loopback and with its own accounts."""

import os
import re
import shlex
import socket
import subprocess
from pathlib import Path

import pytest
from harness import STUDENT, TOP, Client, needs_root, python_solver, wait_until
from optional import not_sanitized, require

PAGE = (TOP / "docs/ssh.md").read_text()
[SETTINGS] = re.findall(r"```text\n(.*?)```", PAGE, re.DOTALL)
PLAY, COPY, SUBMIT = map(shlex.split,
                         "".join(re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL)).splitlines())

# The accounts exist only in a mount namespace that ends with the server.
START = """mount --bind passwd /etc/passwd && mount --bind group /etc/group &&
mount -t tmpfs none /run && mkdir -m 755 /run/sshd && exec /usr/sbin/sshd -De -f "$PWD/sshd_config"
"""


class Laptop(Client):
    def command(self, program, *arguments):
        return [program, "-F", str(self.folder / "ssh_config"), *arguments]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@pytest.fixture
def laptop(shared, programs, folder, write):
    require("/usr/sbin/sshd", "ssh", "scp")
    port, home = free_port(), folder / "home"
    home.mkdir()
    os.chown(home, STUDENT, STUDENT)
    for key in "host", "student":
        subprocess.run(["ssh-keygen", "-qt", "ed25519", "-N", "", "-f", folder / key], check=True)
    write("passwd", Path("/etc/passwd").read_text()
          + f"student1:*:{STUDENT}:{STUDENT}::{home}:/bin/sh\n")
    write("group", Path("/etc/group").read_text() + "students:x:61100:student1\n")
    write("known_hosts", f"[127.0.0.1]:{port} " + (folder / "host.pub").read_text())
    write("sshd_config", f"""ListenAddress 127.0.0.1:{port}
HostKey {folder}/host
AuthorizedKeysFile {folder}/student.pub
StrictModes no
PidFile none
Subsystem sftp internal-sftp
SetEnv PATH={programs}:/usr/bin:/bin HANOI_SOCKET={shared.client().env["HANOI_SOCKET"]}
{SETTINGS}""")
    write("ssh_config", f"""HostName 127.0.0.1
Port {port}
IdentityFile {folder}/student
UserKnownHostsFile {folder}/known_hosts
BatchMode yes
""")
    laptop = Laptop(programs, folder)
    with subprocess.Popen(["unshare", "--mount", "sh", "-c", START], cwd=folder) as server:
        try:
            wait_until(lambda: laptop("ssh", "student1@lab", "true", exits=None).returncode == 0)
            yield laptop
        finally:
            server.terminate()


@needs_root
@not_sanitized
def test_a_student_plays_and_hands_in_from_a_laptop(laptop, shared, terminal, write):
    teacher = shared.client()
    teacher("assign", write("lab1.ini", (TOP / "docs/examples/lab1.ini").read_text()))
    game = terminal(laptop, *PLAY).shows("puzzle 1 of 3")
    game.type("ab")
    game.shows("Moves 1").process.kill()
    game = terminal(laptop, *PLAY).shows("Moves 1")
    game.type("acbc")
    game.shows("Points: 1/10")
    assert "terminal" in laptop(*(word for word in PLAY if word != "-t"), exits=1).stderr

    homework = "[assignment]\nname = hw1\n[test a]\ndisks = 2\npoints = 5\n"
    teacher("assign", write("hw1.ini", homework))
    write("hanoi.py", python_solver())
    laptop(*COPY)
    laptop(*SUBMIT)
    for name, score in ("lab1", 1), ("hw1", 5):
        [grade] = teacher.json("grades", name)["grades"]
        assert (grade["user"], grade["score"]) == (str(STUDENT), score)

    forwarded = laptop("ssh", "-R", "0:127.0.0.1:1", "-oExitOnForwardFailure=yes", "student1@lab",
                       "true", exits=255)
    assert "forwarding failed" in forwarded.stderr
