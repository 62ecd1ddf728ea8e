"""The seeds and past findings, through the targets as an ordinary build makes them."""

import os
import subprocess
from pathlib import Path

import pytest
from seeds import SEEDS, inputs


@pytest.mark.parametrize("target", SEEDS)
def test_known_inputs_pass(target):
    program = Path(os.environ["HANOI_BUILD"]) / f"tests/fuzz/fuzz-{target}"
    for known in inputs(target):
        result = subprocess.run([program], input=known, capture_output=True)
        assert result.returncode == 0, (known, result.stderr.decode(errors="replace"))
