"""A notebook becomes a program, or is refused in words.

A Python script reads notebooks, and libFuzzer cannot drive that. So they are damaged at random.
"""

import io
import json
import random
import sys
import time
import warnings
from contextlib import redirect_stdout
from pathlib import Path
from unittest.mock import patch

SCRIPT = Path(__file__).parents[2] / "daemon/runner/program/shims/python/convert_notebook.py"
CODE = compile(SCRIPT.read_text(), SCRIPT.name, "exec")
LINES = ["%%time\n", "x = !ls\n", "%timeit -n 1 f(3)\n", "  def f(n):\n", "    return (n +\n", "\0",
         "'''\n", "from __future__ import annotations\n", "f??\n", "\ud800", "\r", "\f", "(" * 300,
         "%time %time !x\n", "%%bash\n", "print(1)\n", "\\\n", "\t"]
VALUES: list[object] = [None, 1, 1.5, True, "", "code", [], [1], [[]], {}, {"cells": 1},
                        {"language": 3}]


def damaged(value: object, chance: random.Random) -> object:
    if chance.random() < 0.03:
        return chance.choice(VALUES)
    if isinstance(value, dict):
        return {key: damaged(item, chance) for key, item in value.items() if chance.random() > 0.02}
    return [damaged(item, chance) for item in value] if isinstance(value, list) else value


def make_notebook(chance: random.Random) -> bytes:
    cells = [{"cell_type": "code", "source": chance.choices(LINES, k=chance.randrange(6))}
             for _ in range(3)]
    whole = {"cells": cells, "metadata": {"kernelspec": {"language": "python"}}}
    text = bytearray(json.dumps(damaged(whole, chance)).encode())
    if chance.random() < 0.1:
        text[chance.randrange(len(text))] = chance.randrange(256)
    return bytes(text)


def is_converted(notebook: bytes) -> bool:
    """False if it is refused. Any other end raises an error that quotes the notebook."""
    program = io.BytesIO()
    stdin, stdout = io.TextIOWrapper(io.BytesIO(notebook)), io.TextIOWrapper(program)
    try:
        with patch("sys.stdin", stdin), redirect_stdout(stdout), warnings.catch_warnings():
            exec(CODE, {})
    except SystemExit as refusal:
        assert str(refusal.code).startswith("is "), notebook
        return False
    except Exception as error:
        raise AssertionError(notebook) from error
    assert b"# hanoi-cell " in program.getvalue(), notebook
    return True


def main(seconds: int) -> None:
    """Ends with the line that libFuzzer ends with."""
    chance, end, runs = random.Random(), time.monotonic() + seconds, 0
    while time.monotonic() < end:
        is_converted(make_notebook(chance))
        runs += 1
    print(f"Done {runs} runs in {seconds} second(s)", file=sys.stderr)


if __name__ == "__main__":
    main(int(sys.argv[1]))
