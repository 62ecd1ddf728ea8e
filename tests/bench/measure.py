"""Timing and reporting that all the benchmarks share."""

import os
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]


@dataclass
class Bench:
    build: Path
    scratch: Path

    @property
    def hanoi(self) -> Path:
        return self.build / "hanoi"

    def tool(self, name: str) -> Path:
        return self.build / "tests" / "bench" / name

    def produce(self, name: str, command: Command) -> Path:
        """A scratch file with a command's output, made once."""
        path = self.scratch / name
        if not path.exists():
            with path.open("wb") as out:
                subprocess.run(command, stdout=out, check=True)
        return path

    def transcript(self, notation: str, disks: int) -> Path:
        command: Command = [self.tool("printf-solver"), str(disks), notation]
        return self.produce(f"{notation}-{disks}", command)


def seconds(command: Command, stdin: Path | None = None, exits: int = 0) -> float:
    """Wall time of a whole process, whose output is thrown away."""
    with open(stdin or os.devnull, "rb") as source:
        start = time.perf_counter()
        done = subprocess.run(command, stdin=source, stdout=subprocess.DEVNULL)
        elapsed = time.perf_counter() - start
    if done.returncode != exits:
        raise SystemExit(f"{command} exited with {done.returncode}, not {exits}")
    return elapsed


def peak_mib(command: Command) -> float:
    """GNU time stands between us, because a child inherits its parent's peak."""
    done = subprocess.run(
        ["/usr/bin/time", "-f", "%M", *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    return int(done.stderr.split()[-1]) / 1024


def medians(*trials: Callable[[], float], rounds: int = 5) -> list[float]:
    """Takes turns, so that a change in the machine's mood falls on all alike."""
    results = [[trial() for trial in trials] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*results)]


def report(name: str, detail: str, figure: float, unit: str, *,
           at_least: float | None = None, at_most: float | None = None) -> None:
    if at_least is not None:
        goal = f"goal >= {at_least:g}: {'met' if figure >= at_least else 'MISSED'}"
    elif at_most is not None:
        goal = f"goal <= {at_most:g}: {'met' if figure <= at_most else 'MISSED'}"
    else:
        goal = ""
    print(f"{name:<48} {figure:8.2f} {unit:<4} {goal:<21} {detail}", flush=True)


def versus(ours: float, baseline: float, name: str) -> str:
    return f"{ours * 1000:.4g} ms, {name} {baseline * 1000:.4g} ms"
