"""Imports a student's file for its definitions, so that its trial calls and prompts do no harm."""

from __future__ import annotations

import __future__
import ast
import importlib
import io
import os
import sys
import types

TYPE_CHECKING = False  # importing `typing` would slow every test
if TYPE_CHECKING:
    from typing import NoReturn

# What exercise sites supply, so that their students never import it.
USUAL_MODULES = "collections copy functools itertools math sys typing".split()
USUAL_NAMES = {
    "typing": "Any Deque Dict Generator Iterable Iterator List Optional Set Tuple Union".split(),
    "collections": "Counter defaultdict deque namedtuple".split(),
    "functools": "cache lru_cache reduce".split(),
}
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)


class Silence:
    """Drops standard output by its descriptor, so that a saved `sys.stdout.write` works later."""

    def __enter__(self) -> None:
        sys.stdout.flush()
        self.kept = os.dup(1)
        nowhere = os.open(os.devnull, os.O_WRONLY)
        os.dup2(nowhere, 1)
        os.close(nowhere)

    def __exit__(self, *_error: object) -> None:
        sys.stdout.flush()
        os.dup2(self.kept, 1)
        os.close(self.kept)


def report_crash(error: BaseException) -> NoReturn:
    """As Python would, but without our own frames."""
    import traceback

    failure = traceback.TracebackException.from_exception(error)
    ours = os.path.dirname(__file__)
    failure.stack[:] = [each for each in failure.stack if not each.filename.startswith(ours)]
    sys.stderr.writelines(failure.format())
    sys.exit(1)


def names_in(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def calls_in(node: ast.AST) -> set[str]:
    called = (each.func for each in ast.walk(node) if isinstance(each, ast.Call))
    return {getattr(each, "id", None) or getattr(each, "attr", "") for each in called}


def names_bound_by(node: ast.AST) -> set[str]:
    names = set()
    for each in ast.walk(node):
        if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store):
            names.add(each.id)
        elif isinstance(each, ast.alias):
            names.add(each.asname or each.name.partition(".")[0])
        elif isinstance(each, DEFINITIONS):
            names.add(each.name)
    return names


def find_solving(tree: ast.Module, wanted: str) -> set[str]:
    """The wanted function, the recursive ones, and all that lead to them."""
    calls: dict[str, set[str]] = {}
    for node in ast.walk(tree):
        if isinstance(node, FUNCTIONS) and node.name != "__init__":
            calls.setdefault(node.name, set()).update(calls_in(node))
    solving = {wanted} | {name for name in calls if name in calls[name]}
    while more := {name for name in calls if calls[name] & solving} - solving:
        solving |= more
    return solving


def is_trial(node: ast.stmt, solving: set[str]) -> bool:
    if isinstance(node, DEFINITIONS) or isinstance(getattr(node, "value", None), ast.Lambda):
        return False
    if any(isinstance(each, DEFINITIONS) for each in ast.iter_child_nodes(node)):
        return False
    return isinstance(node, ast.While) or bool(calls_in(node) & solving)


def supply_usual_names(module: types.ModuleType, used: set[str]) -> None:
    for name in used.intersection(USUAL_MODULES):
        setattr(module, name, importlib.import_module(name))
    for home, names in USUAL_NAMES.items():
        for name in used.intersection(names):
            setattr(module, name, getattr(importlib.import_module(home), name))


def run_statement(node: ast.stmt, path: str, module: types.ModuleType) -> None:
    """Only a definition must succeed: the rest may fail for want of the input, or of a trial."""
    lazy_annotations = __future__.annotations.compiler_flag
    code = compile(ast.Module([node], []), path, "exec", lazy_annotations, dont_inherit=True)
    try:
        exec(code, vars(module))
    except ModuleNotFoundError as error:
        module.__missing__.update(dict.fromkeys(names_bound_by(node), error.name))
    except (Exception, SystemExit):
        if isinstance(node, DEFINITIONS):
            raise


def load(path: str, name: str, wanted: str = "") -> types.ModuleType:
    """The module's `__unset__` has the names that its top level would have set in a real run.

    For those that an import would have set, `__missing__` has the module that was not found.
    """
    with open(path, encoding="utf-8", errors="replace") as file:
        tree = ast.parse(file.read(), path)
    module = sys.modules[name] = types.ModuleType(name)
    module.__file__ = path
    vars(module)["__missing__"] = {}
    supply_usual_names(module, names_in(tree))
    solving = find_solving(tree, wanted)
    stdin, sys.stdin = sys.stdin, io.TextIOWrapper(io.BytesIO())
    try:
        with Silence():
            for node in tree.body:
                if not is_trial(node, solving):
                    run_statement(node, path, module)
    finally:
        sys.stdin = stdin
    bound = (names_bound_by(node) for node in tree.body if not isinstance(node, DEFINITIONS))
    vars(module)["__unset__"] = set().union(*bound) - set(vars(module))
    return module
