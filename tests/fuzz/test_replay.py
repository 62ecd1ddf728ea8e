"""The seeds and past findings, through the targets as an ordinary build makes them."""

import os
import random
import subprocess
from pathlib import Path

import pytest
from fuzz_notebook import is_converted, make_notebook
from seeds import SEEDS, inputs


@pytest.mark.parametrize("target", SEEDS)
def test_known_inputs_pass(target):
    program = Path(os.environ["HANOI_BUILD"]) / f"tests/fuzz/fuzz-{target}"
    for known in inputs(target):
        result = subprocess.run([program], input=known, capture_output=True)
        assert result.returncode == 0, (known, result.stderr.decode(errors="replace"))


def test_a_damaged_notebook_becomes_a_program_or_is_refused_in_words():
    chance = random.Random(1)
    assert {is_converted(make_notebook(chance)) for _ in range(2_000)} == {True, False}
