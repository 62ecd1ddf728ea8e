"""Stands in for Jupyter, in a program that convert_notebook.py has written."""

from __future__ import annotations

import __future__
import ast
import builtins
import contextlib
import re
import sys
import types

import quiet_import

TYPE_CHECKING = False  # importing `typing` would slow every test
if TYPE_CHECKING:
    from typing import Any

TEXTS = "Code JSON Latex Markdown Math Pretty".split()
PICTURES = "Audio HTML IFrame Image Javascript SVG Video YouTubeVideo".split()


class Text:
    def __init__(self, data: object = "", *_arguments: object, **_options: object) -> None:
        self.data = data

    def __repr__(self) -> str:
        return str(self.data)


class Picture(Text):
    def __repr__(self) -> str:
        return "<a picture>"


def display(*values: object, **_options: object) -> None:
    import pprint

    for value in values:
        print(repr(value) if isinstance(value, str) else pprint.pformat(value, sort_dicts=False))


def clear_output(wait: bool = False) -> None:
    print()


def provide_ipython() -> None:
    package, module = types.ModuleType("IPython"), types.ModuleType("IPython.display")
    vars(module).update(dict.fromkeys(TEXTS, Text), **dict.fromkeys(PICTURES, Picture))
    vars(module).update(display=display, clear_output=clear_output)
    vars(package).update(display=module, get_ipython=lambda: None)
    sys.modules.update({"IPython": package, "IPython.display": module})
    sys.modules["IPython.core.display"] = module
    vars(builtins).update(display=display, get_ipython=package.get_ipython)


def run_cell(source: str, first_line: int, path: str, names: dict[str, Any]) -> None:
    """The value of a last expression is shown, unless a semicolon follows it."""
    flags = __future__.annotations.compiler_flag if "annotations" in names else 0
    tree = ast.parse("\n" * (first_line - 1) + source, path)
    last = tree.body[-1] if tree.body else None
    if isinstance(last, ast.Expr):
        tree.body.pop()
    exec(compile(tree, path, "exec", flags, dont_inherit=True), names)
    if not isinstance(last, ast.Expr):
        return
    value = eval(compile(ast.Expression(last.value), path, "eval"), names)
    line = source.split("\n")[(last.end_lineno or 0) - first_line].encode()
    if value is not None and not line[last.end_col_offset:].lstrip().startswith(b";"):
        names["_"] = value
        display(value)


def run_cells(names: dict[str, Any]) -> None:
    """Runs the rest of the program, and ends it. One that is imported goes on as plain Python."""
    provide_ipython()
    if names["__name__"] != "__main__":
        return
    with open(path := names["__file__"], encoding="utf-8") as file:
        cells = re.split(r"(?m)^(?=# hanoi-cell \d+$)", file.read())
    line = 1 + cells[0].count("\n")
    try:
        for cell in cells[1:]:
            is_captured = "\n# %%capture" in cell
            with quiet_import.Silence() if is_captured else contextlib.nullcontext():
                run_cell(cell, line, path, names)
            line += cell.count("\n")
    except Exception as error:
        quiet_import.report_crash(error)
    sys.exit(0)
