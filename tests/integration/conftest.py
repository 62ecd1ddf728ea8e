import os
import shutil
import signal
import tempfile
from pathlib import Path

import pytest

pytest.register_assert_rewrite("faults", "harness", "solvers", "terminal")

from harness import BUILD, SERVICE, STAFF_GROUP, Client, Daemon  # noqa: E402
from terminal import Terminal  # noqa: E402


def pytest_configure(config):
    config.addinivalue_line("markers", "soak: what ./run soak runs, at length")
    # Under nohup or `&` these are ignored, and the tested programs would inherit that.
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.default_int_handler)


def public_folder():
    """Unlike pytest's own, this one has a short path and is open to other users."""
    folder = Path(tempfile.mkdtemp(prefix="hanoi-test-"))
    folder.chmod(0o755)
    return folder


@pytest.fixture(scope="session")
def programs():
    """A copy of the built programs that any user can run."""
    folder = public_folder()
    for program in BUILD.glob("hanoi*"):
        if program.is_file():
            shutil.copy(program, folder)
            (folder / program.name).chmod(0o755)
    yield folder
    shutil.rmtree(folder)


@pytest.fixture(scope="session", autouse=True)
def shared_cache():
    """One compiler cache for the whole run. Daemons of other users go without."""
    folder = public_folder()
    os.environ["HANOI_CACHE_DIR"] = str(folder)
    yield
    shutil.rmtree(folder)


@pytest.fixture
def folder():
    path = public_folder()
    yield path
    shutil.rmtree(path)


@pytest.fixture
def write(folder):
    """Saves text or bytes where clients run, and returns the name."""

    def write(name, content):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    return write


@pytest.fixture
def start_daemon(programs, folder):
    """Starts daemons with the given arguments, and checks at the end that each stops cleanly."""
    started = []

    def start(*arguments, **options):
        started.append(Daemon(programs, folder / f"daemon{len(started)}", *arguments, **options))
        return started[-1].start()

    yield start
    for each in started:
        each.stop()


@pytest.fixture
def daemon(start_daemon):
    return start_daemon()


@pytest.fixture
def shared(start_daemon):
    """A class's daemon. Only root can start it."""
    return start_daemon("--shared", "--staff-group", STAFF_GROUP.gr_name, uid=SERVICE)


@pytest.fixture
def hanoi(programs, folder):
    """A client with no daemon to reach, for the commands that need none."""
    return Client(programs, folder, HANOI_SOCKET=folder / "no-daemon")


@pytest.fixture
def client(daemon):
    return daemon.client()


@pytest.fixture
def terminal():
    """Opens terminals, and ends whatever still runs in them."""
    opened = []

    def start(*arguments, **options):
        opened.append(Terminal(*arguments, **options))
        return opened[-1]

    yield start
    for each in opened:
        each.close()
