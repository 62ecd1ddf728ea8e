"""Compiles the given files without running them, and tells Python 2 by its names."""

import sys

OLD_NAMES = ("raw_input", "xrange")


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


for path in sys.argv[1:]:
    with open(path, encoding="utf-8", errors="replace") as file:
        text = file.read()
    if error := find_error(text, path):
        if isinstance(error, IndentationError) and is_python_2(text, path):
            sys.exit(f"{path}: this mixture of tabs and spaces exists only in Python 2")
        line = (error.text or "").rstrip()
        sys.exit(f"{path}:{error.lineno}: {type(error).__name__}: {error.msg}\n{line}")
    if name := old_name(text):
        sys.exit(f"{path}: {name} exists only in Python 2")
