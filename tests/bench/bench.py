"""Usage: bench.py BUILD_DIR [NAME...]. `./run bench` prepares the build and calls this."""

import sys
import tempfile
from pathlib import Path

import bench_check
import bench_daemon
import bench_fixes
import bench_judge
import bench_scale
import bench_solve
import bench_turns
from measure import Bench

BENCHMARKS = {
    "check": bench_check.run,
    "daemon": bench_daemon.run,
    "fixes": bench_fixes.run,
    "judge": bench_judge.run,
    "scale": bench_scale.run,
    "solve": bench_solve.run,
    "turns": bench_turns.run,
}


def main(build: Path, names: list[str]) -> None:
    if unknown := set(names) - set(BENCHMARKS):
        raise SystemExit(f"no benchmark {min(unknown)}; there are {', '.join(BENCHMARKS)}")
    # Not /tmp, which may be memory: the daemon's figures must include a real disk.
    with tempfile.TemporaryDirectory(prefix="hanoi-bench-", dir="/var/tmp") as scratch:
        for name in names or BENCHMARKS:
            BENCHMARKS[name](Bench(build, Path(scratch)))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2:])
