"""A hanoid and a Redis of the benchmark's own, each with its files on a real disk."""

import socket
import subprocess
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import msgpack
from measure import Bench, Command

PIPELINE = 500


def connect(path: Path) -> socket.socket:
    connection = socket.socket(socket.AF_UNIX)
    try:
        connection.connect(str(path))
    except OSError:
        connection.close()
        raise
    return connection


def request(method: str, params: dict[str, Any]) -> bytes:
    return bytes(msgpack.packb([0, 1, method, [params]]))


class Rpc:
    def __init__(self, path: Path) -> None:
        self.socket = connect(path)
        self.replies = msgpack.Unpacker(self.socket.makefile("rb", buffering=0), read_size=4096)

    def __call__(self, method: str, **params: Any) -> Any:
        return self.each(method, [params])[0]

    def each(self, method: str, all_params: Iterable[dict[str, Any]]) -> list[Any]:
        results, waiting = [], iter(all_params)
        while batch := list(islice(waiting, PIPELINE)):
            self.socket.sendall(b"".join(request(method, params) for params in batch))
            for _, _, error, result in islice(self.replies, len(batch)):
                if error:
                    raise SystemExit(f"{method}: {error}")
                results.append(result)
        return results


class Server:
    def __init__(self, folder: Path, command: Command, env: dict[str, str] | None = None) -> None:
        self.socket, self.command, self.env = folder / "sock", command, env

    def start(self) -> float:
        """Returns the seconds until it takes connections."""
        start = time.perf_counter()
        self.process = subprocess.Popen(
            self.command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=self.env
        )
        while self.process.poll() is None:
            try:
                connect(self.socket).close()
                return time.perf_counter() - start
            except OSError:
                time.sleep(0.0001)
        raise SystemExit(f"{self.command} did not start")

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait()

    def peak_mib(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024


@contextmanager
def serving(bench: Bench, name: str) -> Iterator[Server]:
    """`name` is "hanoi" or "redis"."""
    with tempfile.TemporaryDirectory(dir=bench.scratch) as made:
        folder = Path(made)
        commands: dict[str, Command] = {
            "hanoi": [bench.build / "hanoid", "--socket", folder / "sock", "--state-dir", folder],
            "redis": ["redis-server", "--port", "0", "--unixsocket", folder / "sock", "--dir",
                      folder, "--appendonly", "yes", "--appendfsync", "everysec", "--save", ""],
        }
        server = Server(folder, commands[name])
        server.start()
        try:
            yield server
        finally:
            server.stop()
