"""A checker for DMOJ. Put it in the problem's folder, beside a copy of hanoi-checker."""

import subprocess
import tempfile
from pathlib import Path
from typing import Any

from dmoj.error import InternalError
from dmoj.result import CheckerResult

PROGRAM = Path(__file__).with_name("hanoi-checker")
OPTIONS: list[str] = []  # such as ["--pegs", "4"]


def check(process_output: bytes, judge_output: bytes, judge_input: bytes, point_value: float,
          **unused: Any) -> Any:
    with tempfile.NamedTemporaryFile() as test:
        test.write(bytes(judge_input))
        test.flush()
        done = subprocess.run(
            [str(PROGRAM), "dmoj", *OPTIONS, test.name, "/dev/stdin", "/dev/null"],
            input=process_output, capture_output=True, timeout=60)
    if done.returncode not in (0, 1):
        raise InternalError(done.stderr.decode())
    passed = done.returncode == 0
    message = done.stdout.decode().strip()
    return CheckerResult(passed, point_value if passed else 0, extended_feedback=message)
