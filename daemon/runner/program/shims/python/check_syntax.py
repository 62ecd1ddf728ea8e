"""Compiles the given files without running them, and tells if they need another version of Python.

It also leaves the bytecode of sitecustomize.py, which every test would otherwise compile again.
"""

# Python has loaded these already. The usual os and py_compile take longer than all the rest.
import marshal
import posix
import sys
from _frozen_importlib_external import MAGIC_NUMBER, cache_from_source

OLD_NAMES = ("raw_input", "xrange")

# The version that brought each, and what a line with it looks like.
NEWER_SYNTAX = (
    ((3, 12), "an f-string's own quotes inside its braces",
     r"""\b[rR]?[fF][rR]?(["'])(?:(?!\1).)*\{[^{}]*\1[^{}]*\1[^{}]*\}"""),
    ((3, 12), "a backslash inside an f-string's braces",
     r"""\b[rR]?[fF][rR]?["'].*\{[^{}]*["'][^{}]*\\[^{}]*\}"""),
    ((3, 12), "a `type` statement", r"^\s*type\s+\w+\s*(\[.*\])?\s*="),
    ((3, 12), "a type parameter", r"^\s*(def|class)\s+\w+\[.*\]\s*[(:]"),
)
SEARCHED_LENGTH = 300  # those patterns are slow on a longer line


def old_name(source):
    """A name of Python 2 that the program uses, does not define, and does not guard."""
    if not any(name in source for name in OLD_NAMES):
        return None
    if "NameError" in source or "version" in source:
        return None
    import ast

    used, defined = set(), set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Name):
            (used if isinstance(node.ctx, ast.Load) else defined).add(node.id)
        defined.update(getattr(node, field, None) for field in ("name", "asname", "arg"))
    return next((name for name in OLD_NAMES if name in used - defined), None)


def find_error(source, path):
    try:
        compile(source, path, "exec")
    except SyntaxError as error:
        return error
    return None


def is_python_2(source, path):
    """There a tab reached to the next multiple of 8, and could be mixed with spaces."""
    spaced = source.expandtabs(8)
    error = find_error(spaced, path)
    return "Missing parentheses in call to" in error.msg if error else bool(old_name(spaced))


def newer_syntax(source, line_number):
    """What the line that does not compile needs, or None. The number may be past the last line."""
    import re

    line = "".join(source.split("\n")[line_number - 1:line_number])
    for version, name, pattern in NEWER_SYNTAX:
        if sys.version_info < version and re.search(pattern, line[:SEARCHED_LENGTH]):
            return f"{name} needs Python {version[0]}.{version[1]}"
    return None


def keep_bytecode(path):
    """As an unchecked file of PEP 552, since the source has a new time in each test."""
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec")
    target = cache_from_source(path)
    posix.mkdir(target.rpartition("/")[0])
    with open(target, "wb") as file:
        file.write(MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8) + marshal.dumps(code))


for path in sys.argv[1:]:
    with open(path, encoding="utf-8", errors="replace") as file:
        text = file.read()
    if error := find_error(text, path):
        if isinstance(error, IndentationError) and is_python_2(text, path):
            sys.exit(f"{path}: this mixture of tabs and spaces exists only in Python 2")
        if need := newer_syntax(text, error.lineno or 1):
            sys.exit(f"{path}:{error.lineno}: {need}")
        line = (error.text or "").rstrip()
        sys.exit(f"{path}:{error.lineno}: {type(error).__name__}: {error.msg}\n{line}")
    if name := old_name(text):
        sys.exit(f"{path}: {name} exists only in Python 2")

try:
    keep_bytecode(__file__.rpartition("/")[0] + "/sitecustomize.py")
except OSError:
    pass
posix._exit(0)  # sooner than by a full shutdown
