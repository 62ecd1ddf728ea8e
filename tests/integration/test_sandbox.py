"""The sandbox's guards, each tried on files, sockets and processes that the test itself makes."""

import os
import shutil
import signal
import socket
import struct
import subprocess
import time
import uuid
from pathlib import Path

import msgpack
import pytest

from harness import needs_root, wait_until
from solvers import c_program, judge, python_program, save

ATTEMPT = """
def refused(attempt):
    try:
        attempt()
    except OSError:
        return True
    return False
"""


@pytest.fixture(params=[None, pytest.param(4321, marks=needs_root)], ids=["same", "unprivileged"])
def anyone(request, start_daemon):
    return start_daemon(uid=request.param).client(request.param)


def holds(client, checks, *options):
    """Runs Python that solves the puzzle only if its assertions hold."""
    result = judge(client, python_program(ATTEMPT + checks + "\nsolve(n)"), "-n", "1-2", *options)
    assert result["verdict"] == "optimal", result["tests"][0]["stderr"] or result
    assert not result["notes"]


def job(program, *groups, sandbox=True):
    name, source = program
    groups = [{"settings": settings, "hidden": hidden} for settings, hidden in groups]
    return {"files": [{"name": name, "data": source.encode()}], "with": [], "sandbox": sandbox,
            "groups": groups or [{"settings": {"disks": "1", "wall-limit": "100"}}]}


def start_runner(programs, request, **variables):
    runner = subprocess.Popen([programs / "hanoi-runner"], stdin=subprocess.PIPE,
                              stdout=subprocess.PIPE, start_new_session=True,
                              env={**os.environ, **variables})
    packed = msgpack.packb(request)
    runner.stdin.write(struct.pack(">I", len(packed)) + packed)
    runner.stdin.flush()
    return runner


def run_job(programs, request, **variables):
    with start_runner(programs, request, **variables) as runner:
        packed = runner.stdout.read()
        assert runner.wait() == 0 and len(packed) < 1 << 20
    return msgpack.unpackb(packed)


def live_processes():
    """The name and session of each."""
    for path in Path("/proc").glob("[0-9]*"):
        try:
            head, _, tail = (path / "stat").read_text(errors="replace").rpartition(")")
        except OSError:
            continue
        if tail and tail.split()[0] != "Z":
            yield head.partition("(")[2], int(tail.split()[3])


def is_running(name):
    return any(each == name for each, _ in live_processes())


def test_the_hosts_files_are_out_of_sight(anyone, folder):
    (folder / "answers").write_text("secret")
    (folder / "answers").chmod(0o666)
    holds(anyone, f"""
assert refused(lambda: open('{folder}/answers'))
assert not os.path.exists('{folder}') and not os.path.exists('{anyone.env["HANOI_SOCKET"]}')
assert not os.path.exists('/etc/passwd') and not os.path.exists('/home')
assert 'HANOI_SOCKET' not in os.environ""")


def test_the_compiler_is_confined_too(anyone, folder):
    (folder / "answers.h").write_text("#error the secret\n")
    (folder / "answers.h").chmod(0o644)
    result = judge(anyone, c_program("SOLVE(n)", f'#include "{folder}/answers.h"'))
    assert result["verdict"] == "compile-error"
    assert "No such file" in result["compiler_output"]


def test_only_the_scratch_directories_can_be_written(anyone):
    holds(anyone, """
writable = {line.split()[1] for line in open('/proc/mounts') if line.split()[3].startswith('rw')}
assert writable == {'/box', '/tmp', '/dev/null', '/dev/urandom'}, writable
assert refused(lambda: open('/file', 'w')) and refused(lambda: open('/dev/file', 'w'))
open('file', 'w').close()""")


def test_no_socket_can_be_reached(anyone):
    name = "\0hanoi-test-" + uuid.uuid4().hex
    with socket.create_server(("127.0.0.1", 0)) as server, socket.socket(socket.AF_UNIX) as local:
        local.bind(name)
        local.listen()
        holds(anyone, f"""
import socket
assert refused(lambda: socket.socket().connect({server.getsockname()}))
assert refused(lambda: socket.socket(socket.AF_UNIX).connect({name!r}))
assert refused(lambda: socket.socketpair(socket.AF_UNIX, socket.SOCK_DGRAM))
assert os.readlink('/proc/self/ns/net') != {os.readlink("/proc/self/ns/net")!r}""")
        for listener in server, local:
            listener.setblocking(False)
            with pytest.raises(BlockingIOError):
                listener.accept()


def test_a_program_has_no_privilege_and_no_company(anyone):
    holds(anyone, """
import ctypes, resource, threading
status = dict(line.split(':', 1) for line in open('/proc/self/status'))
assert os.getuid() != 0 and int(status['CapEff'], 16) == 0 and int(status['NoNewPrivs']) == 1
assert {int(name) for name in os.listdir('/proc') if name.isdigit()} == {1, os.getpid()}
assert sorted(os.listdir('/proc/self/fd')) == ['0', '1', '2', '3']
assert os.getsid(0) == os.getpid()
assert refused(lambda: os.fork() or os._exit(0))
assert ctypes.CDLL(None).unshare(0x10000000) == -1
assert resource.getrlimit(resource.RLIMIT_STACK) == (8 << 20, 8 << 20)
thread = threading.Thread(target=int)
thread.start()
thread.join()""")


def test_a_program_cannot_harm_its_supervisor(anyone):
    holds(anyone, """
import resource, signal
assert open('/proc/1/comm').read() == 'hanoi-init\\n'
assert refused(lambda: open('/proc/1/mem', 'rb')) and refused(lambda: os.readlink('/proc/1/fd/3'))
assert refused(lambda: resource.prlimit(1, resource.RLIMIT_NOFILE, (0, 0)))
os.kill(1, signal.SIGSTOP)
os.kill(1, signal.SIGKILL)""")


def test_each_test_starts_afresh(anyone):
    holds(anyone, """
assert not os.listdir('/tmp') and not os.path.exists('deep')
open('/tmp/mark', 'w').close()
assert refused(lambda: os.setxattr('/tmp', 'user.mark', b'1'))
os.remove('solver.py')
os.symlink('/usr', 'link')
for _ in range(300):
    os.mkdir('deep')
    os.chdir('deep')
    os.chmod('..', 0)""")


def test_a_test_does_not_get_what_only_the_compiler_needs(client):
    has = 'int has(const char *path) { return fopen(path, "r") != NULL; }'
    body = 'if (has(".hanoi/native-probe.so") && !has(".hanoi/c/prelude.h")) SOLVE(n)'
    assert judge(client, c_program(body, has), "-n", "1-2")["verdict"] == "optimal"


def test_python_starts_from_bytecode(client):
    holds(client, """
import importlib.machinery, sitecustomize
loader = importlib.machinery.SourceFileLoader('sitecustomize', sitecustomize.__file__)
loader.source_to_code = None
assert loader.get_code('sitecustomize')""")


def test_memory_that_cannot_be_counted_is_refused(client):
    holds(client, """
import ctypes, mmap
assert refused(lambda: os.memfd_create('x')) and refused(lambda: mmap.mmap(-1, 4096))
assert not os.path.exists('/dev/zero') and not os.path.exists('/dev/shm')
assert ctypes.CDLL(None).shmget(0, 4096, 0o1600) == -1""")


HOARD = "void *hoard(void *_) { for (int i = 0; i < 99; i++) memset(malloc(1 << 20), 1, 1 << 20);" \
        " poll(0, 0, -1); }"


@pytest.mark.parametrize("body", [
    'static char block[1 << 20]; for (n = 0;; n++) { char name[16]; sprintf(name, "/tmp/%d", n); '
    'int fd = creat(name, 0600); write(fd, block, sizeof block); close(fd); }',
    'for (n = 0;; n++) { char name[16]; sprintf(name, "%d", n); close(creat(name, 0600)); }',
    "pthread_t thread; pthread_create(&thread, 0, hoard, 0); syscall(SYS_exit, 0)",
], ids=["large-files", "many-files", "orphaned-thread"])
def test_hoarding_by_other_means_meets_the_memory_limit(client, body):
    result = judge(client, c_program(body, HOARD), "--memory-limit", 32)
    assert result["verdict"] == "memory-limit"
    assert result["tests"][0]["memory_kib"] < 99 << 10 or "files" in result["message"]


def test_threads_are_limited(anyone):
    body = """pthread_t thread; pthread_attr_t small; int count = 0;
              pthread_attr_init(&small); pthread_attr_setstacksize(&small, 1 << 17);
              while (count < 400 && !pthread_create(&thread, &small, rest, 0)) count++;
              if (count > 200 && count < 256) SOLVE(n)"""
    program = c_program(body, "void *rest(void *_) { poll(0, 0, -1); }")
    assert judge(anyone, program, "-n", 1)["verdict"] == "optimal"


def test_a_compiler_cannot_write_without_end(client):
    program = c_program("SOLVE(n)", "char table[200 << 20] = {1};")
    assert judge(client, program)["verdict"] == "compile-error"


ENDINGS = {
    "stdin": lambda runner: runner.stdin.close(),
    "term": lambda runner: runner.terminate(),
    "kill": lambda runner: runner.kill(),
    "kill-group": lambda runner: os.killpg(runner.pid, signal.SIGKILL),
}


@pytest.mark.parametrize("sandbox", [True, False])
@pytest.mark.parametrize("ending", ENDINGS)
def test_nothing_outlives_the_runner(programs, folder, ending, sandbox):
    folder.chmod(0o777)
    name = uuid.uuid4().hex[:15]
    program = c_program(f'prctl(PR_SET_NAME, "{name}"); poll(0, 0, 60000)')
    with start_runner(programs, job(program, sandbox=sandbox), TMPDIR=str(folder)) as runner:
        wait_until(lambda: is_running(name))
        assert len(list(folder.iterdir())) == (0 if sandbox else 1)
        ENDINGS[ending](runner)
        runner.wait(10)
        assert runner.stdout.read() == b""
    wait_until(lambda: not is_running(name) and not list(folder.iterdir()), 10)


def test_nothing_outlives_the_daemon(daemon, client):
    name = uuid.uuid4().hex[:15]
    path = save(client, c_program(f'prctl(PR_SET_NAME, "{name}"); poll(0, 0, 60000)'))
    with client.spawn("judge", path, "--wall-limit", 100) as judging:
        wait_until(lambda: is_running(name))
        daemon.kill()
        wait_until(lambda: not is_running(name), 10)
        judging.kill()


def test_a_runner_killed_as_the_sandbox_starts_leaves_nothing(programs):
    sessions = set()
    for delay in range(40):
        with start_runner(programs, job(("wait.sh", "#!/bin/sh\nexec sleep 60\n"))) as runner:
            time.sleep(delay / 1000)
            runner.kill()
        sessions.add(runner.pid)
    wait_until(lambda: sessions.isdisjoint(session for _, session in live_processes()), 10)


def fake_bwrap(folder, script):
    (folder / "bwrap").write_text("#!/bin/sh\n" + script)
    (folder / "bwrap").chmod(0o755)


@pytest.mark.parametrize("complaint, fix", [
    (None, "Install the package bubblewrap"),
    ("bwrap: No permissions to create a new namespace", "Enable user namespaces"),
    ("bwrap: No permissions, likely because of the kernel", "(bwrap: No permissions). Enable"),
    pytest.param("bwrap:" + " namespace" * 30, " namespace). Enable", id="long"),
    ("bwrap: setting up uid map: Permission denied", "AppArmor"),
])
def test_a_sandbox_that_cannot_start_names_the_fix(programs, folder, complaint, fix):
    if complaint:
        fake_bwrap(folder, f"echo '{complaint}' >&2; exit 1")
    result = run_job(programs, job(c_program("SOLVE(n)"), ({}, False)), PATH=str(folder))
    group = result["groups"][0]
    assert result["sandbox_failed"] and (group["verdict"], group["total"]) == ("judge-error", 8)
    assert fix in group["message"] and group["message"].endswith("--no-sandbox")
    doctor = run_job(programs, {"doctor": True, "sandbox": True}, PATH=str(folder))
    assert not doctor["sandbox"]["ok"] and fix in doctor["sandbox"]["message"]


def test_a_bubblewrap_without_size_serves(programs, folder):
    fake_bwrap(folder, 'case "$*" in *--size*) echo "bwrap: Unknown option --size" >&2; exit 1;; '
                       f'esac; exec {shutil.which("bwrap")} "$@"')
    result = run_job(programs, job(c_program("SOLVE(n)")), PATH=str(folder))
    assert result["groups"][0]["verdict"] == "optimal"


@pytest.mark.parametrize("program", [c_program("SOLVE(n)"), python_program("solve(n)")])
def test_judging_without_the_sandbox_needs_no_bubblewrap(programs, folder, program):
    result = run_job(programs, job(program, sandbox=False), PATH=str(folder))
    assert result["groups"][0]["verdict"] == "optimal"


def test_hidden_groups_run_last_and_keep_their_place(programs):
    """Process ids, which count up, show the order."""
    program = c_program('fprintf(stderr, "%d", getpid()); if (n == 9) abort(); SOLVE(n)')
    request = job(program, ({"disks": "9", "memory-limit": "64"}, True), ({"disks": "2"}, False))
    hidden, visible = run_job(programs, request)["groups"]
    assert (hidden["verdict"], visible["verdict"]) == ("crashed", "optimal")
    assert int(visible["tests"][0]["stderr"]) < int(hidden["tests"][0]["stderr"])


def test_the_largest_result_stays_below_its_limit(programs):
    program = c_program("for (int i = 0; i < 3000; i++) fputc(255, stderr); SOLVE(n)")
    groups = run_job(programs, job(program, *[({"disks": "7-10"}, False)] * 32))["groups"]
    assert [group["passed"] for group in groups] == [4] * 32
