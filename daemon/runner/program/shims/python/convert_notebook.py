"""Reads a Jupyter notebook, and prints its code cells as Python. Each keeps all its lines."""

from __future__ import annotations

import ast
import json
import re
import sys
import warnings
from typing import Any

START = "import hanoi_notebook; hanoi_notebook.run_cells(globals())"
FUTURE = re.compile(r"from __future__ import ([\w ,]+)")
# Cell magics whose body is Python.
RUNS_BODY = re.compile(r"%%(time|timeit|capture|prun|python3?)\b|%%(write)?file\b.*\.py\s*$")
RUNS_REST = re.compile(r"(\w+\s*=\s*)?%(?:time|timeit|prun)\s+(?:-\w\s*\d*\s+)*(.+)")
MAGIC = re.compile(r"[%!?]|[\w, ]+=\s*[%!]|[\w.]+\?\??$|(pip|conda|cd|ls|matplotlib) +[-\w./]")


def find_error_line(lines: list[str]) -> int | None:
    try:
        ast.parse("\n".join(lines))
    except SyntaxError as error:
        return min(error.lineno or 1, len(lines)) - 1
    return None


def without_magic(line: str) -> str | None:
    """None if the line is no magic."""
    code = line.strip()
    indent = line[: len(line) - len(line.lstrip())]
    if timed := RUNS_REST.match(code):
        return indent + (timed[1] or "") + timed[2]
    if MAGIC.match(code):
        return f"{indent}{'pass  ' if indent else ''}# {code}"
    return None


def convert_cell(source: str) -> list[str]:
    """Only a line that Python refuses can be a magic, so a string or a long sum is never cut."""
    lines = re.split(r"\r\n|\r|\n", source.rstrip())
    first = next((line for line in lines if line.strip()), "")
    if first.lstrip().startswith("%%") and not RUNS_BODY.match(first.lstrip()):
        return [f"# {line}" for line in lines]
    indent = first[: len(first) - len(first.lstrip())]
    lines = [line.removeprefix(indent) for line in lines]
    while (at := find_error_line(lines)) is not None and (plain := without_magic(lines[at])):
        lines[at] = plain
    return lines


def check_language(notebook: Any) -> None:
    metadata = notebook.get("metadata") or {}
    kernel, details = metadata.get("kernelspec") or {}, metadata.get("language_info") or {}
    language = kernel.get("language") or details.get("name") or "python"
    if "python" not in language.lower():
        sys.exit(f"is a notebook for {language:.40}, and the judge runs only notebooks for Python")


def read_cells(notebook: Any) -> dict[int, list[str]]:
    """By their place among all cells, as Jupyter counts them. Version 3 had worksheets."""
    sheets = notebook.get("worksheets", [notebook])
    cells = [cell for sheet in sheets for cell in sheet["cells"]]
    return {
        number: convert_cell("".join(cell.get("source") or cell.get("input") or ""))
        for number, cell in enumerate(cells, 1)
        if cell["cell_type"] == "code"
    }


def write_program(cells: dict[int, list[str]]) -> str:
    """A future statement must come first in a file, but may be in any cell."""
    start, body = START, []
    for number, lines in cells.items():
        body.append(f"# hanoi-cell {number}")
        for line in lines:
            if future := FUTURE.fullmatch(line):
                start = f"{future[0]}; {start}"
            body.append(f"# {line}" if future else line)
    if all(line.lstrip().startswith("#") or not line.strip() for line in body):
        sys.exit("is a notebook with no Python code in its cells")
    return "\n".join([start, *body, ""])


def main() -> None:
    warnings.simplefilter("ignore")
    try:
        notebook = json.loads(sys.stdin.buffer.read())
        check_language(notebook)
        sys.stdout.buffer.write(write_program(read_cells(notebook)).encode(errors="replace"))
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError, MemoryError):
        sys.exit("is damaged, or is not a notebook: save it again in Jupyter, and hand that in")


main()
