"""Notebooks are read by a Python script, which libFuzzer cannot drive, so seeds damage them."""

import io
import json
import os
import random
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "daemon/runner/program/shims/python/convert_notebook.py"
CODE = compile(SCRIPT.read_text(), SCRIPT.name, "exec")
SEED = os.environ.get("HANOI_SOAK_SEED")
LINES = ["%%time\n", "x = !ls\n", "%timeit -n 1 f(3)\n", "  def f(n):\n", "    return (n +\n", "\0",
         "'''\n", "from __future__ import annotations\n", "f??\n", "\ud800", "\r", "\f", "(" * 300,
         "%time %time !x\n", "%%bash\n", "print(1)\n", "\\\n", "\t"]
VALUES = [None, 1, 1.5, True, "", "code", [], [1], [[]], {}, {"cells": 1}, {"language": 3}]


def damaged(value, chance):
    if chance.random() < 0.03:
        return chance.choice(VALUES)
    if isinstance(value, dict):
        return {key: damaged(item, chance) for key, item in value.items() if chance.random() > 0.02}
    return [damaged(item, chance) for item in value] if isinstance(value, list) else value


def make_notebook(chance):
    cells = [{"cell_type": "code", "source": chance.choices(LINES, k=chance.randrange(6))}
             for _ in range(3)]
    whole = {"cells": cells, "metadata": {"kernelspec": {"language": "python"}}}
    text = bytearray(json.dumps(damaged(whole, chance)).encode())
    if chance.random() < 0.1:
        text[chance.randrange(len(text))] = chance.randrange(256)
    return text


@pytest.mark.filterwarnings("ignore")
def test_a_notebook_becomes_a_program_or_is_refused_in_words(monkeypatch):
    chance, outcomes = random.Random(SEED or 1), set()
    for _ in range(100_000 if SEED else 2_000):
        notebook, out = make_notebook(chance), io.TextIOWrapper(io.BytesIO())
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(notebook)))
        monkeypatch.setattr(sys, "stdout", out)
        try:
            exec(CODE, {})
            assert b"# hanoi-cell " in out.buffer.getvalue(), notebook
            outcomes.add("converted")
        except SystemExit as refusal:
            assert refusal.code.startswith("is "), notebook
            outcomes.add("refused")
    assert outcomes == {"converted", "refused"}
