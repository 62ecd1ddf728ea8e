"""Runs each fuzz target for a time. `./run fuzz` builds them and calls this."""

import argparse
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from seeds import SEEDS, inputs

TARGETS = [*SEEDS, "notebook"]
LIMITS = ["-max_len=4096", "-timeout=60", "-malloc_limit_mb=128"]
ENVIRONMENT = {**os.environ, "UBSAN_OPTIONS": "halt_on_error=1:print_stacktrace=1"}


def prepare_command(build: Path, home: Path, target: str, seconds: int) -> list[str | Path]:
    """The corpus stays in the build directory, so each run goes on from the last."""
    if target not in SEEDS:
        return [sys.executable, "-B", Path(__file__).with_name(f"fuzz_{target}.py"), str(seconds)]
    corpus = home / "corpus"
    corpus.mkdir(exist_ok=True)
    for number, seed in enumerate(inputs(target)):
        (corpus / f"seed-{number}").write_bytes(seed)
    return [build / f"tests/fuzz/fuzz-{target}", corpus, f"-max_total_time={seconds}",
            f"-artifact_prefix={home}/", "-entropic_scale_per_exec_time=1", *LIMITS]


def fuzz(build: Path, target: str, seconds: int) -> bool:
    home = build / "runs" / target
    home.mkdir(parents=True, exist_ok=True)
    log = home / "log"
    with log.open("wb") as output:
        status = subprocess.call(prepare_command(build, home, target, seconds), stderr=output,
                                 env=ENVIRONMENT)
    done = re.search(r"^Done (\d+) runs in (\d+)", log.read_text(errors="replace"), re.MULTILINE)
    if status != 0 or not done:
        print(f"{target}: FAILED; {log} says why, and where the input is", flush=True)
        return False
    print(f"{target}: nothing found in {int(done[1]):,} inputs and {done[2]} s", flush=True)
    return True


def main() -> int:
    parser = argparse.ArgumentParser(prog="./run fuzz")
    parser.add_argument("build", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=int, default=600, help="for each (default: 600)")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="how many at once")
    options = parser.parse_intermixed_args()
    for target in set(options.targets) - set(TARGETS):
        parser.error(f"there is no target {target}; choose from {', '.join(TARGETS)}")
    with ThreadPoolExecutor(options.jobs) as pool:
        passed = list(pool.map(lambda target: fuzz(options.build, target, options.seconds),
                               options.targets or TARGETS))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
